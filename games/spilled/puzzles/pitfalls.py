"""Finds the losing move that the most tables made with one deal."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from toadstool_games.spilled.engine.actions import Move
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.puzzles.solver import Solver


class Blunder(Struct, frozen=True):
    lines: list[int]  # the indexes of those that made it
    day: int
    played: str
    better: str
    winning_lines: int  # after the better move, on the first of those lines


class Slip(Struct, frozen=True):
    """The move that left a line no way to win."""

    morning: Board
    played: str


def slips(opening: Board, lines: Sequence[Sequence[Move]], solver: Solver | None = None) -> list[Slip | None]:
    """None for a line that can still win, and for all if the deal never could be won."""
    solver = solver or Solver()
    return [_slip(solver, opening, line) if solver.count(opening) else None for line in lines]


def commonest(opening: Board, lines: Sequence[Sequence[Move]]) -> Blunder | None:
    """The commonest losing move of these lines. In a tie, the earliest is chosen."""
    solver = Solver()
    made: dict[tuple[int, str], list[tuple[int, Board]]] = defaultdict(list)
    for index, slip in enumerate(slips(opening, lines, solver)):
        if slip:
            made[slip.morning.day, slip.played].append((index, slip.morning))
    if not made:
        return None
    day, played = min(made, key=lambda key: (-len(made[key]), key))
    morning = made[day, played][0][1]
    better, kept = max(solver.count_moves(morning).items(), key=lambda option: option[1])
    return Blunder([index for index, _ in made[day, played]], day, played, _in_words(morning, better), kept)


def _slip(solver: Solver, board: Board, line: Sequence[Move]) -> Slip | None:
    for move in line:
        morning, board = board, play_day(board, move)[0]
        if not solver.count(board):
            return Slip(morning, _in_words(morning, move))
    return None


def _in_words(board: Board, move: Move) -> str:
    if move == "wait":
        return "Waiting"
    critter, area = board.queue[move[0]].card.name, board.areas[move[1]].card.name
    has_twin = sum(other.card.name == area for other in board.areas) > 1
    return f"{critter} to the {area}" + (f" (area {move[1] + 1})" if has_twin else "")
