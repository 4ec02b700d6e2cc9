"""What the solver has to say about a puzzle or a game."""

from typing import Literal

from msgspec import Struct

from toadstool_games.spilled.engine.actions import AnyMove, Move
from toadstool_games.spilled.engine.facts import AnyFact
from toadstool_games.spilled.engine.setup import Difficulty
from toadstool_games.spilled.engine.views import BoardView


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


class Loss(Struct, frozen=True):
    """Why nothing wins after a move."""

    # Of one area: `full` for the rest of the week, `nobody` can gather there, or `too_few` can be gathered.
    # Of several, each of which could be cleared: `not_both`, or `not_all`. On the last day: `ran_out`.
    kind: Literal["ran_out", "full", "nobody", "too_few", "not_both", "not_all"]
    areas: tuple[int, ...]
    short: int  # the fewest mushrooms that any line leaves in those areas
    text: str
    # The move lowered the forecast of one of those areas, or went to another whose forecast was enough.
    slip: Literal["harmful", "needless"] | None = None


class PostMortem(Struct, frozen=True):
    difficulty: Difficulty | None  # none if the deal could never be won
    days: tuple[DayReport, ...]
    losing_day: int | None  # the day whose move left no winning line
    better: Move | None  # what would have won on that day
    why: Loss | None  # that day's move lost
    opening: BoardView
    # A whole win from `opening`. It follows the players' line for as long as that could still win.
    solution: tuple[Outcome, ...]
