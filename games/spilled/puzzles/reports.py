"""What the solver has to say about a puzzle or a game."""

from msgspec import Struct

from games.spilled.engine.actions import AnyMove, Move
from games.spilled.engine.facts import AnyFact
from games.spilled.engine.setup import Difficulty
from games.spilled.engine.views import BoardView


class Solution(Struct, frozen=True):
    winning_lines: int
    line: tuple[Move, ...] | None


class Outcome(Struct, frozen=True):
    """A move, what it sets off and the board after it."""

    move: AnyMove
    facts: tuple[AnyFact, ...]
    board: BoardView


class MoveCount(Struct, frozen=True):
    move: Move
    winning_lines: int


class DayReport(Struct, frozen=True):
    board: BoardView  # that morning
    winning_lines: int  # that morning
    played: Move
    options: tuple[MoveCount, ...]  # every legal move, best first


class PostMortem(Struct, frozen=True):
    difficulty: Difficulty | None  # none if the deal could never be won
    days: tuple[DayReport, ...]
    losing_day: int | None  # the day whose move left no winning line
    better: Move | None  # what would have won on that day
    opening: BoardView
    # A whole win from `opening`. It follows the players' line for as long as that could still win.
    solution: tuple[Outcome, ...]
