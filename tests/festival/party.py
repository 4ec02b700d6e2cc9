"""Given, when, then for the pure engine: a festival whose dice the test loads."""

import pytest

from festival.engine.rules import RULES
from games.kernel.actions import read_action
from games.kernel.chance import Dice
from games.kernel.refusal import Refusal
from games.kernel.rules import Context
from games.kernel.seats import Seats
from games.kernel.shapes import to_json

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


class Party:
    def __init__(self, setup):
        self.state = RULES.start(setup, Context(0, 0, Seats(), Dice.recorded([])))

    def do(self, kind, draws=(), **fields):
        """The facts of an action, which must use exactly `draws`."""
        dice = Dice.recorded(draws)
        action = read_action(RULES, {"type": kind, **fields})
        self.state, facts = RULES.step(self.state, action, Context(0, 0, Seats(), dice))
        assert dice.drawn == list(draws)
        return [to_json(fact) for fact in facts]

    def refused(self, code, kind, **fields):
        """The sentence of a refusal. The dice are empty, so drawing first would give another code."""
        before = self.view
        with pytest.raises(Refusal) as caught:
            self.do(kind, **fields)
        assert caught.value.code == code
        assert self.view == before
        return caught.value.detail

    @property
    def view(self):
        return to_json(RULES.view(self.state, Seats()))

    def each(self, field):
        return [guest[field] for guest in self.view["guests"]]
