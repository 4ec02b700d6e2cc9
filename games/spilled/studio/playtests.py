"""Room options that let an author try out a pack or a card, published or not."""

import secrets
from collections.abc import Sequence
from itertools import product
from typing import TypeVar

from toadstool.rules import JsonObject, Refusal, to_json
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import solving
from toadstool_games.spilled.engine.cards import AREAS, AreaCard, Cards, CritterCard
from toadstool_games.spilled.engine.setup import Difficulty
from toadstool_games.spilled.models import DEFAULT_PACK, Card, Pack
from toadstool_games.spilled.puzzles.grading import BANDS

Printed = TypeVar("Printed", CritterCard, AreaCard)

# Of this many, the generator deals every one.
CRITTERS = 4
# Some sets of companions cannot win at all, such as only weak gatherers beside a Jungle.
DRAWS = 4


def for_pack(pack: Pack) -> JsonObject:
    catalog = Catalog.load(drafts=True)
    own = catalog.find(pack.key)
    if own is None or not (own.cards.critters or own.cards.areas):
        raise Refusal("empty_pack", f"The pack {pack} has no cards yet.")
    cards, difficulty, seed = _first_deal([_completed(own.cards, catalog) for _ in range(DRAWS)])
    if cards == own.cards:
        return {"pack": pack.key, "difficulty": difficulty, "seed": seed}
    return _as_file(cards, difficulty, seed)


def for_card(card: Card) -> JsonObject:
    """A winnable puzzle with this card in it, among others from its pack."""
    catalog = Catalog.load(drafts=True)
    own = catalog.find(card.pack.key)
    draws = [_around(card, _completed(own.cards if own else Cards(), catalog)) for _ in range(DRAWS)]
    return _as_file(*_first_deal(draws))


def _around(card: Card, cards: Cards) -> Cards:
    critters, areas = _shuffled(cards.critters, first=card.key), _shuffled(cards.areas, first=card.key)
    return Cards(critters[:CRITTERS], areas[:AREAS])


def _completed(cards: Cards, catalog: Catalog) -> Cards:
    """A small pack borrows classic cards: a deal of one weak critter, say, may have no way to win."""
    classic = catalog.dealable_pack(DEFAULT_PACK).cards
    critters = _topped_up(cards.critters, classic.critters, CRITTERS)
    return Cards(critters, _topped_up(cards.areas, classic.areas, AREAS))


def _topped_up(own: tuple[Printed, ...], spare: Sequence[Printed], least: int) -> tuple[Printed, ...]:
    return own + _shuffled([card for card in spare if card not in own])[: max(0, least - len(own))]


def _shuffled(cards: Sequence[Printed], first: str = "") -> tuple[Printed, ...]:
    return tuple(sorted(cards, key=lambda card: (card.kind != first, secrets.randbits(32))))


def _as_file(cards: Cards, difficulty: Difficulty, seed: str) -> JsonObject:
    return {"puzzle": to_json(solving.generated(cards, difficulty, seed).deal.puzzle)}


def _first_deal(draws: list[Cards]) -> tuple[Cards, Difficulty, str]:
    """The first cards that deal a puzzle, at their easiest. The solver then remembers that puzzle."""
    seed = secrets.token_hex(4)
    for cards, difficulty in product(dict.fromkeys(draws), BANDS):
        try:
            solving.generated(cards, difficulty, seed)
        except Refusal as refusal:
            if refusal.code != "no_puzzle":
                raise
        else:
            return cards, difficulty, seed
    raise Refusal("no_puzzle", "Your work is saved, but these cards dealt no puzzle that can be won.")
