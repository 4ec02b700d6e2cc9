"""From the options of a game of Hands to its event 0."""

from msgspec import UNSET
from msgspec.structs import replace

from games.spilled.content.catalog import Catalog, PackCards
from games.spilled.dealing import stock
from games.spilled.engine.setup import Difficulty
from games.spilled.hands.dealer import RECIPES
from games.spilled.hands.rules import HANDS
from games.spilled.hands.setup import FEWEST_PLACES, MOST_PLACES, HandsSetup, Level
from games.spilled.hands.state import HandsState, practice_setup
from games.spilled.models import DEFAULT_PACK
from games.spilled.wire import Options
from toadstool.game import Opening
from toadstool.rules import Invalid, JsonObject, to_json

DEFAULT_LEVEL: Level = "easy"

_ITS_OPTIONS = ("mode", "seats", "difficulty", "pack")


def shelves_of(catalog: Catalog) -> list[stock.Shelf]:
    """Other packs are dealt to order, or each would need as many shelves again."""
    pack = catalog.find(DEFAULT_PACK)
    if pack is None or not pack.dealable:
        return []
    sizes = range(FEWEST_PLACES, MOST_PLACES + 1)
    return [stock.Shelf(pack.cards, level, places=places) for level in RECIPES for places in sizes]


def open_room(options: Options) -> Opening:
    for name in options.__struct_fields__:
        if name not in _ITS_OPTIONS and getattr(options, name) != getattr(Options(), name):
            problem = f"Hands cannot be combined with `{name}`: whoever chose the deal would know every card."
            raise Invalid("conflicting_options", problem)
    level = _level(options.difficulty or None)
    pack = Catalog.load(drafts=False).dealable_pack(DEFAULT_PACK if options.pack is UNSET else options.pack)
    return _opening(_fresh(pack, options.seats or FEWEST_PLACES, level))


def open_fresh(pack_key: str | None, difficulty: Difficulty | None, places: int, first: int) -> Opening:
    """A deal for a team that is seated already, in which the seat `first` starts."""
    fresh = _fresh(Catalog.load(drafts=False).pack_or_default(pack_key), places, _level(difficulty))
    return _opening(replace(fresh, creator=-first % places))


def open_practice(state: HandsState, options: JsonObject) -> Opening:
    if options.get("mode") not in (None, "hands"):
        raise Invalid("bad_options", "A deal of Hands has no queue, so it can be tried again only as Hands.")
    return _opening(practice_setup(state))


def _level(difficulty: Difficulty | None) -> Level:
    if difficulty == "expert":
        raise Invalid("bad_options", f"The levels of Hands are: {', '.join(RECIPES)}.")
    return difficulty or DEFAULT_LEVEL


def _fresh(pack: PackCards, places: int, level: Level) -> HandsSetup:
    puzzle = stock.take(stock.Shelf(pack.cards, level, places=places)).deal.puzzle
    setup = HandsSetup.of(puzzle, pack.cards, places)
    return replace(setup, difficulty=level, pack=pack.key)


def _opening(setup: HandsSetup) -> Opening:
    return Opening(to_json(setup), rules=HANDS.version)
