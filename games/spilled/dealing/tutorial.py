"""The tutorial's puzzle. It uses the cards as shipped, so that no edit can make its lessons untrue."""

from toadstool_games.spilled.content import shipped
from toadstool_games.spilled.engine.actions import Move
from toadstool_games.spilled.engine.cards import Deal, Location, Puzzle
from toadstool_games.spilled.engine.setup import Setup
from toadstool_games.spilled.models import DEFAULT_PACK

PUZZLE = Puzzle(
    critters=("frog", "gopher", "penguin", "sheep", "rhino", "goose", "crocodile", "grizzly"),
    locations=(Location("beach", 5), Location("canyon", 8), Location("jungle", 6)),
)
# The first three days put one critter in each area. After them, every line wins.
LINE: tuple[Move, ...] = ((0, 0), (0, 2), (0, 1), (0, 0), (0, 0), (0, 1))


def setup() -> Setup:
    deal = Deal.of(PUZZLE, shipped.pack(DEFAULT_PACK).cards)
    return Setup(deal, "turns", difficulty="easy", title="Tutorial", pack=DEFAULT_PACK, tutorial=True)
