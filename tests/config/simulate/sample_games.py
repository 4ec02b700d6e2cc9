"""Games for `toadstool simulate`, which test_simulate.py installs by their entry points."""

import os
import random
import sys
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tests.third_game.highest import HIGHEST, Setup
from tests.third_game.race import RACE
from toadstool.game import Game, Opening
from toadstool.rules import Action, GameRules, Players, Secrets, View, ranked


class HighestGame(Game):
    name, title, versions, options = "highest", "Highest", (HIGHEST,), Setup


class RaceGame(Game):
    name, title, versions = "race", "Race", (RACE,)

    def open(self, options, *, staff):
        return Opening(options | ({"salt": os.urandom(8).hex()} if options.get("salted") else {}))


class Fault(Struct):
    fault: Literal["none", "crash", "stuck", "endless", "hang", "overflow"] = "none"
    note: str = ""


class Count(View, frozen=True):
    fault: str
    words: list[str] = []


class Say(Action, frozen=True, tag="say"):
    word: str


class Shout(Action, frozen=True, tag="shout"):
    pass


class Words(GameRules[Count]):
    """Four words are said. The chosen fault strikes about half of the games."""

    version, actions, players, secrets = "words/1", Say | Shout, Players(2, 2), Secrets()

    def start(self, setup, context):
        print("A game's own output")
        assert "django" not in sys.modules or "pytest" in sys.modules
        return Count(setup["fault"] if context.dice.roll(2) == 1 else "none")

    def step(self, state, action, context):
        if len(state.words) == 2:
            if state.fault == "crash":
                raise ValueError("<b>No</b> more words")
            if state.fault == "overflow":
                [context.dice.choose(2) for _ in range(100)]
            while state.fault == "hang":
                pass
        return replace(state, words=[*state.words, action.word]), []

    def view(self, state, seats, viewer):
        return state

    def legal_moves(self, view, seat):
        if view.fault == "stuck" and view.words:
            return []
        return [Say(word) for word in {"ash", "birch", "cedar", "elm", "fir"}]  # in each process's own order

    def results(self, state, seats):
        if len(state.words) < 4 or state.fault == "endless":
            return None
        return ranked({0: state.words.count("ash"), 1: state.words.count("elm")})


class WordsGame(Game):
    name, title, versions, options = "words", "<i>Words</i>", (Words(),), Fault


def ash(outlook):
    return {"type": "say", "word": "ash"}


def unseeded(outlook):
    return random.choice(outlook.moves)


def mumble(outlook):
    return {"type": "say", "word": object()}
