"""Cards, boards and tables for the engine's and the solver's tests."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from toadstool import testing
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.shapes import to_json
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.cards import AreaCard, Cards, CritterCard, Deal, Location, Puzzle
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.engine.rules import RULES
from toadstool_games.spilled.engine.setup import Setup
from toadstool_games.spilled.engine.traits import Trait
from toadstool_games.spilled.files.pack_file import parse_pack
from toadstool_games.spilled.files.puzzle_file import CLASSIC_PUZZLE

ROOT = Path(__file__).parents[3]
CLASSIC = parse_pack((ROOT / "games/spilled/content/classic.json").read_bytes()).cards
WILDWOOD = parse_pack((ROOT / "games/spilled/content/wildwood.json").read_bytes()).cards
FIELD = AreaCard("Field", "meadow")

CLASSIC_DEAL = Deal.of(CLASSIC_PUZZLE, CLASSIC)
CLASSIC_WIN = [(1, 1), (0, 0), (1, 2), (0, 0), (1, 1), (0, 2), (0, 2)]


def vectors(name):
    return [json.loads(line) for line in (ROOT / f"tests/vectors/{name}.jsonl").read_text().splitlines()]


def trait(trigger, target, effect, amount=0, condition="always", threshold=0):
    return Trait(
        trigger=trigger, target=target, effect=effect, amount=amount, condition=condition, threshold=threshold
    )


def deal_of(critters, areas="field field field", mushrooms=(99, 99, 99), extra=()):
    """A deal from names. The queue is padded with frogs."""
    cards = Cards(
        (*CLASSIC.critters, *WILDWOOD.critters, *(card for card in extra if isinstance(card, CritterCard))),
        (*CLASSIC.areas, *WILDWOOD.areas, FIELD, *(card for card in extra if isinstance(card, AreaCard))),
    )
    queue = (*critters.split(), *["frog"] * 8)[:8]
    return Deal.of(Puzzle(queue, tuple(map(Location, areas.split(), mushrooms))), cards)


def after(deal, *moves):
    """The board after these moves, and the last day's facts."""
    board, facts = Board.dealt(deal), []
    for move in moves:
        board, facts = play_day(board, move)
    return board, facts


def standing(board, area=0):
    return [(critter.who.kind, critter.baskets, critter.time) for critter in board.areas[area].critters]


class Room(testing.Room):
    """Actions get the present turn, as a client's would."""

    def __init__(self, mode="turns", players=1, deal=CLASSIC_DEAL, setup=None):
        super().__init__(RULES, to_json(setup or Setup(deal, mode)), players=players)

    def act(self, seat, /, type, **fields):
        return self.apply({"type": type, "turn": self.state.turn, **fields}, seat=seat)

    def play(self, seat, critter, area):
        return self.act(seat, "play", critter=critter, area=area)

    def play_line(self, moves, seat=0):
        for move in moves:
            self.act(seat, "wait") if move == "wait" else self.play(seat, *move)

    def lose(self, seat=0):
        while self.view["status"] == "playing":
            self.play_line(self.view["moves"][:1], seat)


@contextmanager
def refused(code, saying=None):
    with pytest.raises(Refusal, match=saying) as caught:
        yield
    assert caught.value.code == code
