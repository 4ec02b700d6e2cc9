"""A small feast whose numbers are easy to follow."""

from toadstool.testing import given
from toadstool_festival.feast.rules import FEAST

# Rich, fair and thin, twice over. The birch is poisonous.
OAK, BIRCH, PINE, BRAMBLE, BILBERRY, RASPBERRY = range(6)
HAZEL, RUSSET, DAWDLE = range(3)
REST = {"kind": "rest"}

CLUES = [
    {"kind": "is", "spot": OAK, "size": "rich"},
    {"kind": "is", "spot": BRAMBLE, "size": "rich"},
    {"kind": "poison_is", "size": "fair"},
    {"kind": "more", "spot": BIRCH, "other": PINE},
    {"kind": "more", "spot": BILBERRY, "other": RASPBERRY},
]


def forage(spot):
    return {"kind": "forage", "spot": spot}


def serve(guest):
    return {"kind": "serve", "guest": guest}


def _guest(name, arrives, patience, order, picture=None, resistant=False, companion=None):
    return locals()


def witness(places, first_tree=OAK, bush=BRAMBLE, last_tree=BIRCH):
    """One player feeds them all, while the others rest."""
    errands = forage(first_tree), serve(HAZEL), forage(bush), serve(RUSSET), forage(last_tree), serve(DAWDLE)
    return [[errand, *[REST] * (places - 1)] for errand in errands]


def setup_of(places=2, **changes):
    return {
        "difficulty": "easy",
        "title": "Easy",
        "places": places,
        "pins": 2,
        "stocks": {"rich": 9, "fair": 5, "thin": 1},
        "spots": [
            {"name": name, "picture": name}
            for name in ("oak", "birch", "pine", "bramble", "bilberry", "raspberry")
        ],
        "guests": [
            _guest("Hazel", 1, 4, {"mushrooms": 3}, companion=RUSSET),
            _guest("Russet", 1, 5, {"berries": 3}, "fox", companion=HAZEL),
            _guest("Dawdle", 3, 5, {"mushrooms": 2}, "snail", resistant=True),
        ],
        "wood": {"sizes": ["rich", "fair", "thin"] * 2, "poisonous": BIRCH},
        "clues": [CLUES[place::places] for place in range(places)],
        "witness": witness(places),
    } | changes


def feast(places=2, **changes):
    return given(FEAST, setup_of(places, **changes), players=places)


def choose(room, choice, seat=0):
    return room.when({"type": "choose", "round": room.view["round"]} | choice, seat=seat)


def play(room, *choices):
    """One round, in which any seat that is given no choice rests. Gives its facts."""
    for seat in sorted(room.table.seats.occupied):
        facts = choose(room, choices[seat] if seat < len(choices) else REST, seat).then()
    return facts


def call_time(room, seat=0, answer=None):
    answer = answer or [REST] * len(room.view["places"])
    return room.when({"type": "call_time", "round": room.view["round"], "answer": answer}, seat=seat)


def told(facts, kind, *fields):
    return [tuple(fact[field] for field in fields) for fact in facts if fact["type"] == kind]
