"""Tables of Hands, played through the kernel alone."""

from msgspec.structs import replace

from games.kernel import table as kernel
from games.kernel.actions import read_action
from games.kernel.shapes import to_json
from games.spilled.engine.cards import Location, Puzzle
from games.spilled.hands.rules import HANDS
from games.spilled.hands.setup import HandsSetup
from tests.spilled.engine.support import CLASSIC, SECRET, START, Room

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
        setup, self.now = setup or setup_of(), START
        self.table, event = kernel.create("room", HANDS, to_json(setup), secret=SECRET, at=self.now)
        self.events = [event]
        for seat in range(1, players or setup.places):
            self.join(seat)

    def seen_by(self, viewer):
        return self.table.view(viewer)

    def kinds(self, viewer):
        return [
            [card and card["kind"] for card in hand["critters"]] for hand in self.seen_by(viewer)["hands"]
        ]

    def act(self, seat, /, type, **fields):
        action = read_action(HANDS, {"type": type, "turn": self.state.turn, **fields})
        return self._decide(seat, action, f"a{len(self.events)}")

    def play_line(self, moves):
        for move in moves:
            super().play_line([move], self.state.awaited.seat)

    def lose(self):
        while self.view["status"] == "playing":
            self.play_line(self.seen_by(self.state.awaited.seat)["moves"][:1])

    def _decide(self, seat, action, action_id):
        made = kernel.decide_all(self.table, seat, action, action_id=action_id, secret=SECRET, at=self.now)
        self.table = made[-1][0]
        self.events += [event for _, event in made]
        return made[0][1].facts
