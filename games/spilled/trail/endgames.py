"""Positions for the endgame run.

Play the first days of a shuffled deal at random, find a good ending, and spill about what that line gathers.
Only the last days are ever solved, so a position costs far less than a graded puzzle.
"""

import hashlib
import math

from msgspec import Struct
from msgspec.structs import replace

from toadstool.rules import Dice, Refusal
from toadstool_games.spilled.engine.actions import DAYS, Move
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.cards import AREAS, MAX_MUSHROOMS, QUEUE_LENGTH, Cards, Location, Puzzle
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.puzzles.generator import draw
from toadstool_games.spilled.puzzles.solver import Solver
from toadstool_games.spilled.trail.problems import Problem, greed_wins

MAX_TRIES = 600
FEWEST_MOVES, MOST_WINNING_MOVES = 4, 2  # on the first morning


class Rung(Struct, frozen=True):
    first: int  # the first position of a run that it deals
    days: int
    odds: range  # random play wins one time in this many
    endings: int  # tried for each deal: the more, the harder its best is to match


RUNGS = (
    Rung(1, 2, range(4, 13), 2),
    Rung(2, 2, range(13, 37), 6),
    Rung(4, 3, range(37, 80), 8),
    Rung(6, 3, range(80, 217), 16),
    Rung(8, 4, range(217, 500), 20),
    Rung(11, 4, range(500, 1297), 40),
    Rung(15, 5, range(1297, 6**5 + 1), 60),
)


def rung_of(number: int) -> Rung:
    return next(rung for rung in reversed(RUNGS) if rung.first <= number)


def deal(cards: Cards, number: int, seed: str) -> Problem:
    """A run's position of that number. After the first, taking each day's biggest haul always loses."""
    rung, solver = rung_of(number), Solver()
    dice = Dice.from_secret(hashlib.sha256(f"{number}/{seed}".encode()).digest())
    for _ in range(MAX_TRIES):
        if (problem := _candidate(cards, rung, dice)) is None:
            continue
        board = problem.board()
        if _suits(board, rung, solver) and (number == 1 or not greed_wins(board)):
            return problem
    raise Refusal("no_puzzle", "These cards gave no endgame this time. Your run is safe: try again.")


def chance(board: Board, solver: Solver) -> float:
    """The probability that random moves win from here."""
    if not solver.count(board) or board.status != "playing":
        return float(board.status == "won")
    moves = board.legal_moves()
    return sum(chance(play_day(board, move)[0], solver) for move in moves) / len(moves)


def _suits(board: Board, rung: Rung, solver: Solver) -> bool:
    counts = solver.count_moves(board)
    winners = sum(lines > 0 for lines in counts.values())
    if len(counts) < FEWEST_MOVES or not 0 < winners <= MOST_WINNING_MOVES:
        return False
    return round(1 / chance(board, solver)) in rung.odds


def _candidate(cards: Cards, rung: Rung, dice: Dice) -> Problem | None:
    critters = draw(cards.critters, QUEUE_LENGTH, dice, copies=2)
    areas = draw(cards.areas, AREAS, dice, copies=1)
    bottomless = Puzzle(critters, tuple(Location(kind, MAX_MUSHROOMS) for kind in areas))
    moves, morning = _play(Problem(bottomless, cards).board(), DAYS - rung.days, dice)
    if morning.status != "playing" or len(morning.legal_moves()) < FEWEST_MOVES:
        return None

    def worth(evening: Board) -> int:
        """The product of the areas' hauls, which favours endings that use all three areas."""
        pairs = zip(morning.areas, evening.areas, strict=True)
        return math.prod(before.mushrooms - after.mushrooms for before, after in pairs)

    best = max((_play(morning, rung.days, dice)[1] for _ in range(rung.endings)), key=worth)
    if not worth(best):
        return None
    locations = tuple(Location(area.card.kind, MAX_MUSHROOMS - area.mushrooms) for area in best.areas)
    return Problem(replace(bottomless, locations=locations), cards, moves)


def _play(board: Board, days: int, dice: Dice) -> tuple[tuple[Move, ...], Board]:
    line: list[Move] = []
    while len(line) < days and (moves := board.legal_moves()):
        line.append(moves[dice.choose(len(moves))])
        board, _ = play_day(board, line[-1])
    return tuple(line), board
