"""The rules `spilled/2`, as the kernel sees them."""

from typing import Any, assert_never

from msgspec import Struct
from msgspec.structs import replace

from toadstool.rules import Close, Context, JsonObject, Refusal, Seats, Secrets, Viewer, read
from toadstool_games.spilled.engine.actions import Back, Move, Wait
from toadstool_games.spilled.engine.facts import TookOver
from toadstool_games.spilled.engine.state import require_turn
from toadstool_games.spilled.engine.versions import Version, require_known
from toadstool_games.spilled.hands import display, places
from toadstool_games.spilled.hands.actions import (
    Abandoned,
    AnyHandsAction,
    PlayCard,
    Show,
    Shown,
    StandIn,
)
from toadstool_games.spilled.hands.setup import HandsSetup
from toadstool_games.spilled.hands.state import HandsState, Step, after_move, opening_state
from toadstool_games.spilled.hands.views import HandsView


class HandsRules(Struct, frozen=True):
    @property
    def version(self) -> Version:
        return "spilled/2"

    @property
    def actions(self) -> Any:
        return AnyHandsAction

    @property
    def secrets(self) -> Secrets:
        # A card is public once it is played or shown, and its index in a hand says nothing before that.
        return Secrets(setup=("critters",), opening_bytes=256, event_bytes=64)

    def start(self, setup: JsonObject, context: Context) -> HandsState:
        opening = read(setup, HandsSetup, "setup", "bad_setup")
        require_known(opening.cards, self.version)
        return opening_state(opening)

    def step(self, state: HandsState, action: AnyHandsAction, context: Context) -> Step:
        seat, at = context.seat, context.at
        match action:
            case PlayCard():
                return _move(state, action.turn, (action.critter, action.area), seat, at)
            case Wait():
                return _move(state, action.turn, "wait", seat, at)
            case Show():
                return _show(state, action.critter, seat, at)
            case StandIn():
                return _stand_in(state, action, seat, at)
            case Back():
                return _come_back(state, seat, at)
            case Close():
                return replace(state, abandoned=True), [Abandoned()]
        assert_never(action)

    def reseat(self, state: HandsState, context: Context) -> Step:
        return places.reseat(state, context.seats.occupied, context.at)

    def view(self, state: HandsState, seats: Seats, viewer: Viewer) -> HandsView:
        return display.view(state, viewer)

    def legal_moves(self, view: HandsView, seat: int) -> list[PlayCard | Wait]:
        return [Wait(view.turn) if move == "wait" else PlayCard(view.turn, *move) for move in view.moves]

    def is_over(self, state: HandsState) -> bool:
        return state.status != "playing"


def check_stand_in(state: HandsState, action: StandIn, seat: int, at: int) -> None:
    """Refuse a request that is not worth waking a bot for."""
    if state.status != "playing":
        raise Refusal("game_over", "This game is over. Play again for another.")
    require_turn(state, action.turn)
    places.require_absence(state, seat, at)


def _move(state: HandsState, turn: int, move: Move, seat: int, at: int) -> Step:
    require_turn(state, turn)
    places.require_own_day(state, seat)
    return _run_day(places.changed(state, state.position.place, away=False), move, seat, at)


def _stand_in(state: HandsState, action: StandIn, seat: int, at: int) -> Step:
    check_stand_in(state, action, seat, at)
    if action.answer is None:
        raise Refusal("bad_answer", "A stand-in needs the move that the bot chose.")
    absent = state.awaited.seat
    state, facts = _run_day(places.changed(state, state.position.place, away=True), action.answer, None, at)
    return state, [TookOver(() if absent is None else (absent,)), *facts]


def _run_day(state: HandsState, move: Move, seat: int | None, at: int) -> Step:
    return after_move(replace(state, since=at, extended=False), move, seat)


def _show(state: HandsState, index: int, seat: int, at: int) -> Step:
    place = _own_place(state, seat)
    card = state.position.card(place, index)
    if not state.position.can_show(place):
        raise Refusal("already_shown", "A card of this hand has been shown already, and each hand shows one.")
    if state.places[place].away:
        state = places.welcomed(state, place, at)
    return replace(state, position=state.position.showing(card)), [Shown(card.who, place)]


def _come_back(state: HandsState, seat: int, at: int) -> Step:
    place = _own_place(state, seat)
    if not state.places[place].away:
        raise Refusal("not_away", "The others are waiting for you as it is.")
    return places.welcomed(state, place, at), []


def _own_place(state: HandsState, seat: int) -> int:
    place = state.place_of(seat)
    assert place is not None, "`reseat` gives every seat a place, or refuses it"
    return place


HANDS = HandsRules()
