"""From the options of a game of Hands to its event 0."""

from collections.abc import Callable

from msgspec import UNSET
from msgspec.structs import replace

from toadstool.game import Opening
from toadstool.rules import Invalid, JsonObject, Refusal, to_json
from toadstool_games.spilled.content import shipped
from toadstool_games.spilled.content.catalog import Catalog, PackCards
from toadstool_games.spilled.dealing import dates, stock
from toadstool_games.spilled.engine.setup import Difficulty
from toadstool_games.spilled.hands.dealer import RECIPES, seeded_setup
from toadstool_games.spilled.hands.rules import HANDS
from toadstool_games.spilled.hands.setup import FEWEST_PLACES, MOST_PLACES, HandsSetup, Level
from toadstool_games.spilled.hands.state import HandsState, practice_setup
from toadstool_games.spilled.models import DEFAULT_PACK
from toadstool_games.spilled.wire import HandsOptions

DEFAULT_LEVEL: Level = "easy"


def shelves_of(catalog: Catalog) -> list[stock.Shelf]:
    """An author's own packs are dealt to order, or each edit would cost minutes of dealing."""
    return [
        stock.Shelf(pack.cards, level, places=places, can_wait=pack.key != DEFAULT_PACK)
        for pack in catalog.packs
        if pack.dealable and pack.key in shipped.pack_names()
        for level in RECIPES
        for places in range(FEWEST_PLACES, MOST_PLACES + 1)
    ]


def open_room(options: HandsOptions, *, staff: bool) -> Opening:
    return _deal(_pack(options, drafts=staff), options.seats, options.difficulty)


def seeded_deals(options: HandsOptions) -> Callable[[bytes], Opening]:
    cards = _pack(options, drafts=True).cards
    return lambda seed: _opening(seeded_setup(cards, options.seats, options.difficulty, seed))


def open_fresh(pack: PackCards, difficulty: Difficulty | None, places: int, first: int) -> Opening:
    """A deal for a team that is seated already, in which the seat `first` starts."""
    return _deal(pack, places, _level(difficulty), creator=-first % places)


def places_for(players: int) -> int:
    if players > MOST_PLACES:
        raise Refusal("too_many", f"Hands is for up to {MOST_PLACES} players, and you are {players}.")
    return max(players, FEWEST_PLACES)


def open_practice(state: HandsState, options: JsonObject) -> Opening:
    if options.get("mode") not in (None, "hands"):
        raise Invalid("bad_options", "A deal of Hands has no queue, so it can be tried again only as Hands.")
    return _opening(practice_setup(state))


def _pack(options: HandsOptions, *, drafts: bool) -> PackCards:
    return Catalog.load(drafts=drafts).dealable_pack(DEFAULT_PACK if options.pack is UNSET else options.pack)


def _level(difficulty: Difficulty | None) -> Level:
    if difficulty == "expert":
        raise Invalid("bad_options", f"The levels of Hands are: {', '.join(RECIPES)}.")
    return difficulty or DEFAULT_LEVEL


def _deal(pack: PackCards, places: int, level: Level, creator: int = 0) -> Opening:
    puzzle = stock.take(stock.Shelf(pack.cards, level, places=places)).deal.puzzle
    setup = replace(
        HandsSetup.of(puzzle, pack.cards, places), creator=creator, difficulty=level, pack=pack.key or None
    )
    if pack.published:
        return _opening(setup)
    # A play-test is practice, which counts in nobody's record.
    return Opening(to_json(replace(setup, practice=())), dates.NEVER, HANDS.version)


def _opening(setup: HandsSetup) -> Opening:
    return Opening(to_json(setup), rules=HANDS.version)
