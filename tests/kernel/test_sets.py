"""Each Python process has its own order for a set's members, so no check may depend on that order."""

import os
import subprocess
import sys

import pytest
from msgspec import Struct

from tests.support.logs import Game, rehash, to_file
from tests.support.server import ROOT
from toadstool.kernel.audit import verify
from toadstool.kernel.chain import split_lines
from toadstool.kernel.rules import Action, Close, Fact, Secrets, View

SUITS = ["acorns", "bells", "hearts", "leaves", "moons", "stars"]


class Show(Action, frozen=True, tag="show"):
    sealed = ("suits",)

    suits: frozenset[str]
    ranks: frozenset[int]


class Hand(Struct, frozen=True):
    pairs: frozenset[frozenset[str]]


class Shown(Fact, frozen=True, tag="shown"):
    sealed = True

    hands: dict[int, tuple[Hand, ...]]
    in_order: tuple[str, ...]


class Pile(View, frozen=True):
    status: str = "playing"


class Showing:
    version = "showing/1"
    actions = Show | Close

    def start(self, setup, context):
        return Pile()

    def step(self, pile, action, context):
        if isinstance(action, Close):
            return pile, []
        hand = Hand(frozenset(frozenset([suit, "joker"]) for suit in action.suits))
        return pile, [Shown({0: (hand,)}, tuple(sorted(action.suits)))]


class SealedShowing(Showing):
    version = "showing/2"
    secrets = Secrets(event_bytes=1024)


RULEBOOKS = {rules.version: rules for rules in (Showing(), SealedShowing())}


def played(version):
    game = Game(rules=RULEBOOKS[version])
    # These two share a slot of a small set, and change places each time that it is written and read.
    game.act(0, {"type": "show", "suits": SUITS, "ranks": [7, 15]})
    game.act(0, {"type": "close"})
    return game.log()


def check(content):
    return verify(split_lines([content]), RULEBOOKS)


def test_a_log_with_sets_is_sound_whichever_process_wrote_it():
    script = """if True:
        import sys, django; django.setup()
        from tests.kernel.test_sets import RULEBOOKS, played, to_file
        sys.stdout.buffer.write(b"\\0".join(to_file(played(version)) for version in RULEBOOKS))
    """
    logs = set()
    for seed in "1", "2":
        env = os.environ | {"PYTHONHASHSEED": seed}
        logs |= set(subprocess.check_output([sys.executable, "-c", script], env=env, cwd=ROOT).split(b"\0"))
    assert [check(log).reason for log in logs] == [None] * 4


@pytest.mark.parametrize(
    "forge",
    [
        lambda fact: fact["in_order"].reverse(),
        lambda fact: fact["hands"]["0"][0]["pairs"].pop(),
        lambda fact: fact["hands"]["0"][0]["pairs"][0].append("joker"),
    ],
    ids=["a tuple's order", "a member fewer", "a member twice"],
)
def test_nothing_else_about_a_fact_may_differ(forge):
    events = played("showing/1")
    forge(events[1]["facts"][0])
    assert check(to_file(rehash(events))).line == 2
