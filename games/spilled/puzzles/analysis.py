"""What can be said about a game in hand: previews, hints and the post-mortem."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from toadstool.rules import Refusal
from toadstool_games.spilled.engine.actions import Answer, Hint, Move
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.engine.hints import check_hint
from toadstool_games.spilled.engine.state import PastDay, State
from toadstool_games.spilled.engine.views import BoardView
from toadstool_games.spilled.puzzles.grading import grade
from toadstool_games.spilled.puzzles.losses import why_lost
from toadstool_games.spilled.puzzles.reports import DayReport, MoveCount, Outcome, PostMortem
from toadstool_games.spilled.puzzles.sites import Atlas
from toadstool_games.spilled.puzzles.solver import Solver


def previews(state: State) -> tuple[Outcome, ...]:
    """What each legal move would do today. It says nothing of whether the move wins."""
    return tuple(next(_outcomes(state.board, [move])) for move in state.board.legal_moves())


def answer_hint(state: State, hint: Hint, solver: Solver | None = None) -> Hint:
    """Every level points at the same move: the one that keeps the most winning lines.
    Audits hold old logs to this answer, ties included, so another choice needs a new rules version."""
    check_hint(state, hint)
    solver = solver or Solver()
    best = _ranked(solver, state.board)[0]
    if best.winning_lines:
        return replace(hint, answer=Answer.revealing(best.move, hint.level))
    hopeful = (day.morning.day for day in reversed(state.line) if solver.count(day.morning))
    return replace(hint, answer=Answer(winnable=False, rewind_to=next(hopeful, None)))


def post_mortem(state: State) -> PostMortem:
    if state.board.status == "playing":
        raise Refusal("not_over", "The post-mortem comes once the game is over. Ask for a hint instead.")
    atlas = Atlas()
    solver = Solver(atlas)
    given = state.setup.first_day - 1
    days = tuple(_report(solver, day) for day in state.line[given:])
    opening = state.line[given].morning
    hopeful = [day for day in days if day.winning_lines]
    fatal = hopeful[-1] if hopeful and state.board.status == "lost" else None

    solution = state.moves[given:] if state.board.status == "won" else ()
    if fatal:
        sound_days = fatal.board.day - 1
        solution = (*state.moves[given:sound_days], *(solver.best_line(state.line[sound_days].morning) or ()))
    return PostMortem(
        difficulty=None if given else grade(days[0].winning_lines),
        days=days,
        losing_day=fatal.board.day if fatal else None,
        better=fatal.options[0].move if fatal else None,
        why=why_lost(state.line[fatal.board.day - 1].morning, fatal.played, atlas) if fatal else None,
        opening=BoardView.of(opening),
        solution=tuple(_outcomes(opening, solution)),
    )


def _report(solver: Solver, day: PastDay) -> DayReport:
    options = _ranked(solver, day.morning)
    return DayReport(BoardView.of(day.morning), solver.count(day.morning), day.move, options)


def _ranked(solver: Solver, board: Board) -> tuple[MoveCount, ...]:
    counts = (MoveCount(move, lines) for move, lines in solver.count_moves(board).items())
    return tuple(sorted(counts, key=lambda option: -option.winning_lines))


def _outcomes(board: Board, moves: Iterable[Move]) -> Iterator[Outcome]:
    for move in moves:
        board, facts = play_day(board, move)
        yield Outcome(move, tuple(facts), BoardView.of(board))
