"""A room's state: the position, the days that led to it, and who holds each place."""

from msgspec import Struct
from msgspec.structs import replace

from toadstool.rules import Invalid, Refusal
from toadstool_games.spilled.engine.actions import Move
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.facts import Gathered
from toadstool_games.spilled.engine.views import Standing
from toadstool_games.spilled.hands.actions import AnyHandsFact
from toadstool_games.spilled.hands.position import Position
from toadstool_games.spilled.hands.setup import HandsSetup


class PlayedDay(Struct, frozen=True, cache_hash=True):
    position: Position  # just before the move, with all that had been shown by then
    move: Move
    gathered: tuple[Gathered, ...]
    seat: int | None  # who chose the move: None for a stand-in, or before a practice game began

    @property
    def morning(self) -> Board:
        return self.position.morning


class Place(Struct, frozen=True):
    seat: int | None = None
    seen_by: frozenset[int] = frozenset()  # every seat that has held this hand
    away: bool = False  # a bot has stood in, and its holder has done nothing since


class HandsState(Struct, frozen=True):
    setup: HandsSetup
    position: Position
    places: tuple[Place, ...]
    since: int | None = None  # when the present wait began; None until the table is first full
    extended: bool = False  # that wait has been restarted, which it may be only once
    line: tuple[PlayedDay, ...] = ()
    turn: int = 0
    abandoned: bool = False

    @property
    def board(self) -> Board:
        return self.position.board

    @property
    def status(self) -> Standing:
        return "closed" if self.abandoned else self.board.status

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(day.move for day in self.line)

    @property
    def awaited(self) -> Place:
        return self.places[self.position.place]

    def place_of(self, seat: int) -> int | None:
        return next((index for index, place in enumerate(self.places) if place.seat == seat), None)


Step = tuple[HandsState, list[AnyHandsFact]]


def opening_state(setup: HandsSetup) -> HandsState:
    places = [Place()] * setup.places
    places[setup.creator] = Place(0, frozenset([0]))
    state = HandsState(setup, Position.dealt(setup), tuple(places))
    try:
        for move in setup.practice or ():
            state, _ = after_move(state, move, None)
    except Refusal as refusal:
        raise Invalid("bad_setup", f"A move in `practice` is not legal. {refusal}") from None
    if state.status != "playing":
        raise Invalid("bad_setup", "The moves in `practice` leave nothing to play.")
    return replace(state, turn=0)


def after_move(state: HandsState, move: Move, seat: int | None) -> Step:
    position, facts = state.position.after(move)
    gathered = tuple(fact for fact in facts if isinstance(fact, Gathered))
    line = (*state.line, PlayedDay(state.position, move, gathered, seat))
    return replace(state, position=position, line=line, turn=state.turn + 1), [*facts]


def practice_setup(state: HandsState) -> HandsSetup:
    """The same deal from this morning, or from the start if nothing is left to play."""
    return replace(state.setup, lesson=None, practice=state.moves if state.status == "playing" else ())
