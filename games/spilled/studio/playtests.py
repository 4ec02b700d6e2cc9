"""Room options that let an author try out a pack or a card, published or not."""

import secrets

from games.kernel.refusal import Refusal
from games.kernel.shapes import JsonObject, to_json
from games.spilled import solving
from games.spilled.catalog import Catalog
from games.spilled.engine.cards import Cards
from games.spilled.models import DEFAULT_PACK, Card, Pack

# With so few cards to deal from, the one under test turns up almost every time.
OTHER_CRITTERS = 3
OTHER_AREAS = 2
MAX_DEALS = 6


def for_pack(pack: Pack) -> JsonObject:
    catalog = Catalog.load(drafts=True)
    own = catalog.find(pack.key)
    if own is None or not (own.cards.critters or own.cards.areas):
        raise Refusal("empty_pack", f"The pack {pack} has no cards yet.")
    if own.dealable:
        return {"pack": pack.key}
    return _dealt_from(_completed(own.cards, catalog))


def for_card(card: Card) -> JsonObject:
    """A winnable puzzle with this card in it, among others from its pack."""
    catalog = Catalog.load(drafts=True)
    own = catalog.find(card.pack.key)
    cards = _completed(own.cards if own else Cards(), catalog)
    shuffle = secrets.SystemRandom().random
    for _ in range(MAX_DEALS):
        critters = sorted(cards.critters, key=lambda other: (other.kind != card.key, shuffle()))
        areas = sorted(cards.areas, key=lambda other: (other.kind != card.key, shuffle()))
        options = _dealt_from(Cards(tuple(critters[: 1 + OTHER_CRITTERS]), tuple(areas[: 1 + OTHER_AREAS])))
        puzzle = options["puzzle"]
        if card.key in [*puzzle["critters"], *(place["type"] for place in puzzle["locations"])]:
            return options
    raise Refusal("no_puzzle", f"No winnable puzzle with {card} in it turned up. Try again.")


def _completed(cards: Cards, catalog: Catalog) -> Cards:
    """A pack that has no critters or no areas yet borrows the classic ones."""
    if cards.critters and cards.areas:
        return cards
    classic = catalog.dealable_pack(DEFAULT_PACK).cards
    return Cards(cards.critters or classic.critters, cards.areas or classic.areas)


def _dealt_from(cards: Cards) -> JsonObject:
    return {"puzzle": to_json(solving.generated(cards, "easy", secrets.token_hex(8)).deal.puzzle)}
