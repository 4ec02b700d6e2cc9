"""A room's state: the line of days played, and what the table has said about the next one."""

from functools import lru_cache
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from toadstool.rules import Invalid, Refusal, to_json
from toadstool_games.spilled.engine.actions import Move
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.engine.facts import AnyFact, Gathered
from toadstool_games.spilled.engine.setup import Mode, Setup, Start, StoredBoard
from toadstool_games.spilled.engine.views import Choice, HintView


class PastDay(Struct, frozen=True, cache_hash=True):
    morning: Board
    move: Move
    gathered: tuple[Gathered, ...]
    previous_lead: int | None


class SplitPick(Struct, frozen=True):
    slot: int
    seat: int
    lead: int  # whose pick it was, which differs from `seat` after a take-over


class Displaced(Struct, frozen=True):
    """Whose move it was, until someone arrived who comes before them."""

    seat: int
    at: int


class Deliberation(Struct, frozen=True):
    """The votes, suggestions and waits for the next move. They are all dropped when the board changes."""

    since: int  # when the present wait began
    extended: bool = False  # a change of seats has restarted the wait, which it may do only once
    pick: SplitPick | None = None
    votes: tuple[Choice, ...] = ()
    suggestions: tuple[Choice, ...] = ()
    hint: HintView | None = None
    displaced: Displaced | None = None
    keeper: int | None = None  # finishes their half-made move, whoever arrives


class State(Struct, frozen=True):
    setup: Setup
    board: Board
    talk: Deliberation
    seated: tuple[int, ...]
    line: tuple[PastDay, ...] = ()
    previous_lead: int | None = None  # whose day yesterday was
    turn: int = 0
    rewinds: int = 0
    hints: int = 0
    metered: bool = False
    away: frozenset[int] = frozenset()  # taken over from, and not back yet

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(day.move for day in self.line)


Step = tuple[State, list[AnyFact]]


def opening_state(setup: Setup, seated: tuple[int, ...], at: int) -> State:
    before_first = setup.first - 1 if setup.first else None
    state = State(setup, Board.dealt(setup.deal), Deliberation(at), seated, previous_lead=before_first)
    if setup.start is None:
        return state
    try:
        for move in setup.start.moves:
            state, _ = after_move(state, move, None, at)
    except Refusal as refusal:
        raise Invalid("bad_setup", f"A move in `start.moves` is not legal. {refusal}") from None
    if to_json(StoredBoard.of(state.board)) != to_json(setup.start.board):
        raise Invalid("bad_setup", "`start.moves` do not lead from the deal to `start.board`.")
    return replace(state, turn=0)


class InPlay(Protocol):
    @property
    def turn(self) -> int: ...


def require_turn(state: InPlay, turn: int) -> None:
    if turn != state.turn:
        raise Refusal("stale", "The board has changed since you chose that. Take another look.")


def is_unaided(state: State) -> bool:
    """Whether this is the attempt that counts in an endgame run."""
    return state.setup.run is not None and state.board.status == "playing" and not state.rewinds


def require_aid_allowed(state: State) -> None:
    if is_unaided(state):
        raise Refusal("no_help", "An endgame run has no hints, rewinds or meter. Play the week out.")


def said(state: State, **changes: Any) -> State:
    return replace(state, talk=replace(state.talk, **changes))


def after_move(state: State, move: Move, lead: int | None, at: int) -> Step:
    board, facts, gathered = _day(state.board, move)
    line = (*state.line, PastDay(state.board, move, gathered, state.previous_lead))
    return _new_turn(state, board, line, lead, at), list(facts)


# The server runs each step twice, and a gathering's tables all play the same deal.
@lru_cache(maxsize=256)
def _day(morning: Board, move: Move) -> tuple[Board, tuple[AnyFact, ...], tuple[Gathered, ...]]:
    board, facts = play_day(morning, move)
    return board, tuple(facts), tuple([fact for fact in facts if type(fact) is Gathered])


def rewound(state: State, day: int, at: int) -> State:
    past = state.line[day - 1]
    state = _new_turn(state, past.morning, state.line[: day - 1], past.previous_lead, at)
    return replace(state, rewinds=state.rewinds + 1)


def _new_turn(state: State, board: Board, line: tuple[PastDay, ...], lead: int | None, at: int) -> State:
    return replace(
        state, board=board, line=line, previous_lead=lead, turn=state.turn + 1, talk=Deliberation(at)
    )


def fork_setup(state: State, mode: Mode | None = None) -> Setup:
    """A setup that starts from this board. A fork is nobody's daily, tutorial, lesson or run."""
    start = Start(state.moves, StoredBoard.of(state.board))
    return replace(
        state.setup,
        start=start,
        mode=mode or state.setup.mode,
        daily=None,
        archive=False,
        tutorial=False,
        plays_on=True,
        first=0,
        lesson=None,
        run=None,
    )
