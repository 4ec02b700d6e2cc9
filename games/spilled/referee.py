"""Solves a log's deal again, to check its labels and its hints."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from toadstool.rules import Action, Claim, Dice, Referee, Refusal
from toadstool_games.spilled.engine.actions import Answer, Hint, Move
from toadstool_games.spilled.engine.board import Area, Board
from toadstool_games.spilled.engine.setup import Setup
from toadstool_games.spilled.engine.state import State
from toadstool_games.spilled.hands.actions import StandIn
from toadstool_games.spilled.hands.counting import HandsSolver
from toadstool_games.spilled.hands.planner import Planner
from toadstool_games.spilled.hands.position import Position
from toadstool_games.spilled.hands.setup import HandsSetup
from toadstool_games.spilled.hands.state import HandsState
from toadstool_games.spilled.puzzles import ladder
from toadstool_games.spilled.puzzles.analysis import answer_hint
from toadstool_games.spilled.puzzles.grading import Grade
from toadstool_games.spilled.puzzles.sites import Atlas, Site
from toadstool_games.spilled.puzzles.solver import Solver

T = TypeVar("T")

# For one log. Work is counted and not timed, so that every machine gives the same verdict.
MAX_PHASES = 150_000
QUICK_SEARCH_WIDTH = 150

GRADE = Claim("the grade")
LINES = Claim("the number of winning lines")
HINT = Claim("a hint", "hints")
WINNABLE = Claim("that the deal can be won")
# These say what bots did, and bots may play better in the next release.
LEVEL = Claim("the level", solved=False)
STAND_IN = Claim("a bot's move for an absent player", "bots' moves for absent players", solved=False)


class PuzzleReferee(Referee):
    def __init__(self) -> None:
        # Every board of a log comes from its one deal, so all of its hints cost about one solve.
        self._atlas = _RationedAtlas()
        self._solver = Solver(self._atlas)
        self._answers: dict[tuple[tuple[Move, ...], int], Answer | None] = {}

    def opening(self, state: State) -> Iterator[Claim]:
        """A fork's labels are those of its whole deal, from the first morning."""
        setup = state.setup
        labels = {GRADE: setup.difficulty or setup.rating, LINES: setup.winning_lines}
        claims = [claim for claim, label in labels.items() if label is not None]
        due = _afford(lambda: self._grade(setup)) if claims else None
        if due is not None:
            _require_grade(setup, due)
            _require_count(setup, due.winning_lines)
        return (replace(claim, solved=due is not None) for claim in claims)

    def _grade(self, setup: Setup) -> Grade:
        """A log keeps the grading that it was dealt under: by lines, unless its setup names the ladder."""
        lines = self._solver.count(Board.dealt(setup.deal))
        return Grade(lines, ladder.rate(setup.deal, self._atlas) if lines and setup.rating else None)

    def answer(self, state: State, action: Action) -> Iterator[Claim]:
        if not isinstance(action, Hint):
            return
        question = state.moves, action.level
        if question not in self._answers:
            self._answers[question] = _afford(lambda: answer_hint(state, action, self._solver).answer)
        due = self._answers[question]
        if due not in (None, action.answer):
            raise _false("This hint's answer is not the one that the solver gives.")
        yield replace(HINT, solved=due is not None)


class HandsReferee(Referee):
    def opening(self, state: HandsState) -> Iterator[Claim]:
        """Every level promises a way to win."""
        if state.setup.difficulty is None:
            return
        winnable = _afford(lambda: _can_be_won(state.setup))
        if winnable is False:
            raise _false(f"The deal is labelled {state.setup.difficulty}, but no line of play wins it.")
        yield replace(WINNABLE, solved=winnable is not None)
        yield LEVEL

    def answer(self, state: HandsState, action: Action) -> Iterator[Claim]:
        if isinstance(action, StandIn):
            yield STAND_IN


def _can_be_won(setup: HandsSetup) -> bool:
    position = Position.dealt(setup)
    # With every card in sight there is nothing to guess, so any dice will do.
    sight, dice = position.seen_by("all"), Dice.from_secret(b"")
    left = Planner(setup.cards).best_ending(sight, dice, QUICK_SEARCH_WIDTH)
    return not any(left) or HandsSolver(_RationedAtlas()).count(position) > 0


def _require_grade(setup: Setup, due: Grade) -> None:
    if due.level:
        truth = f"its level, {due.level}, makes it {due.difficulty}"
    elif due.difficulty:
        truth = f"its count of winning lines, {due.winning_lines:,}, makes it {due.difficulty}"
    else:
        truth = "it cannot be won"
    if setup.difficulty not in (None, due.difficulty):
        raise _false(f"The puzzle is labelled {setup.difficulty}, but {truth}.")
    if setup.level != due.level:
        truth = f"the ladder gives it level {due.level}" if due.level else truth
        raise _false(f"The puzzle is labelled level {setup.level}, but {truth}.")


def _require_count(setup: Setup, lines: int) -> None:
    if setup.winning_lines not in (None, lines):
        raise _false(f"The count of winning lines is given as {setup.winning_lines:,}, but it is {lines:,}.")


def _false(reason: str) -> Refusal:
    return Refusal("false_claim", reason)


class _Spent(Exception):
    pass


class _RationedAtlas(Atlas):
    """Limits the solver's work, by counting the phase results that pass through `site`."""

    _phases = 0

    def site(self, area: Area) -> Site:
        self._phases += 1
        if self._phases > MAX_PHASES:
            raise _Spent
        return super().site(area)


def _afford(work: Callable[[], T]) -> T | None:
    with suppress(_Spent):
        return work()
    return None
