"""Given, when, then for the pure engine: a festival whose dice the test loads."""

from toadstool.testing import Room
from toadstool_festival.engine.rules import RULES

FEATURES = ("berries", "animals", "tastes", "pets", "trees", "poison")
SPECIES = [
    {"key": "fox", "name": "Fox", "picture": "fox", "likes": "berries", "resistant": False},
    {"key": "boar", "name": "Boar", "picture": "boar", "likes": "mushrooms", "resistant": False},
    {"key": "snail", "name": "Snail", "picture": "snail", "likes": "mushrooms", "resistant": True},
    {"key": "rabbit", "name": "Rabbit", "picture": "rabbit", "likes": "berries", "resistant": True},
]


def someone(name, satisfaction=0, **fields):
    return {"name": name, "satisfaction": satisfaction, **fields}


def spread(mushrooms=0, berries=0, poisonous=0):
    return {"mushrooms": mushrooms, "berries": berries, "poisonous": poisonous}


def odds(mushroom=(1, 2), berry=(1, 2), poison=(1, 5)):
    chances = {"mushroom": mushroom, "berry": berry, "poison": poison}
    return {name: {"times": times, "out_of": out_of} for name, (times, out_of) in chances.items()}


def only(*features):
    return {name: name in features for name in FEATURES}


def classic(*guests, **fields):
    return {
        "preset": "test",
        "title": "Test",
        "features": only(),
        "odds": odds(),
        "table": spread(3),
        "guests": list(guests),
        "species": [],
        "names": ["Ash", "Birch", "Cedar"],
        "forages": None,
    } | fields


def grand(*guests, **fields):
    return classic(*guests, features=only(*FEATURES), species=SPECIES, table=spread(3, 3, 3)) | fields


class Party(Room):
    def __init__(self, setup):
        super().__init__(RULES, setup)

    def do(self, kind, draws=(), **fields):
        """The facts of an action, which must use exactly `draws`."""
        return self.when({"type": kind, **fields}, draws=draws).then()

    def refused(self, code, kind, **fields):
        """The sentence of a refusal. The dice are empty, so drawing first would give another code."""
        return self.when({"type": kind, **fields}, draws=()).then_refused(code)

    def each(self, field):
        return [guest[field] for guest in self.view["guests"]]
