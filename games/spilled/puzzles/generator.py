"""Puzzles of a given difficulty, reproducible from a seed."""

import hashlib
import itertools
from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.kernel.chance import draw
from games.kernel.refusal import Refusal
from games.spilled.engine.board import Board
from games.spilled.engine.cards import AREAS, MAX_MUSHROOMS, QUEUE_LENGTH, Card, Cards, Deal, Location, Puzzle
from games.spilled.engine.day import play_day
from games.spilled.engine.setup import Difficulty
from games.spilled.puzzles.grading import BANDS
from games.spilled.puzzles.solver import Solver

T = TypeVar("T")

MAX_DEALS = 12
TRIES_A_DEAL = 4
LINES_A_DEAL = 40


class Generated(Struct, frozen=True):
    deal: Deal
    winning_lines: int


class SeededChance:
    """Choices that follow from a seed alone, on any machine and any version of Python."""

    def __init__(self, seed: str) -> None:
        self._key = hashlib.sha256(seed.encode(errors="surrogatepass")).digest()
        self._counter = itertools.count()

    def choice(self, options: Sequence[T]) -> T:
        return options[draw(self._key, next(self._counter)) % len(options)]


def generate(cards: Cards, difficulty: Difficulty, seed: str, index: int = 0) -> Generated:
    chance = SeededChance(f"{difficulty}/{index}/{seed}")
    for _ in range(100):
        critters = sorted(c.kind for c in cards.critters)
        areas = sorted(c.kind for c in cards.areas)
        places = []
        while len(places) < 3:
            a = chance.choice(areas)
            if a not in places or len(areas) < 3:
                places.append(a)
        puzzle = Puzzle(
            tuple(chance.choice(critters) for _ in range(8)), tuple(Location(a, 999) for a in places)
        )
        board = Board.dealt(Deal.of(puzzle, cards))
        while board.status == "playing":
            board, _ = play_day(board, chance.choice(board.legal_moves()))
        counts = [999 - a.mushrooms for a in board.areas]
        if 0 in counts or len(set(counts)) < 3:
            continue
        deal = Deal.of(replace(puzzle, locations=tuple(map(Location, places, counts))), cards)
        lines = Solver().count(Board.dealt(deal))
        if lines in BANDS[difficulty]:
            return Generated(deal, lines)
    raise Refusal("no_puzzle", "No puzzle.")
