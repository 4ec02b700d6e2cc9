"""Tables of Hands, played through the kernel alone."""

from msgspec.structs import replace

from tests.spilled.engine.support import CLASSIC, Room
from toadstool import testing
from toadstool.kernel.shapes import to_json
from toadstool_games.spilled.engine.cards import Location, Puzzle
from toadstool_games.spilled.hands.rules import HANDS
from toadstool_games.spilled.hands.setup import HandsSetup

CARDS = "grizzly gopher penguin goose frog crocodile rhino sheep"


def setup_of(places=2, critters=CARDS, mushrooms=(18, 19, 13), pack=CLASSIC, **more):
    locations = tuple(map(Location, (area.kind for area in pack.areas), mushrooms))
    return replace(HandsSetup.of(Puzzle(tuple(critters.split()), locations), pack, places), **more)


def random_setup(chance, pack, most_mushrooms=30):
    places = (Location(chance.choice(pack.areas).kind, chance.randint(1, most_mushrooms)) for _ in range(3))
    critters = tuple(chance.randrange(len(pack.critters)) for _ in range(8))
    return HandsSetup(places=chance.randint(2, 4), cards=pack, locations=tuple(places), critters=critters)


class Hands(Room):
    def __init__(self, setup=None, players=None):
        setup = setup or setup_of()
        testing.Room.__init__(self, HANDS, to_json(setup), players=players or setup.places)

    seen_by = Room.view_of

    def kinds(self, viewer):
        return [
            [card and card["kind"] for card in hand["critters"]] for hand in self.seen_by(viewer)["hands"]
        ]

    def play_line(self, moves):
        for move in moves:
            super().play_line([move], self.state.awaited.seat)

    def lose(self):
        while self.view["status"] == "playing":
            self.play_line(self.seen_by(self.state.awaited.seat)["moves"][:1])
