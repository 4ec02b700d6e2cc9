"""The rules `spilled/1`, as the kernel sees them."""

from typing import Any, assert_never

from msgspec import Struct

from toadstool.rules import Context, JsonObject, Proposal, Refusal, Seats, read
from toadstool_games.spilled.engine import attendance, display, hints, modes, turns
from toadstool_games.spilled.engine.actions import (
    AnyAction,
    Back,
    BoardAction,
    CloseVote,
    Hint,
    KeepTurn,
    OfferMeter,
    Pick,
    Play,
    Rewind,
    Suggest,
    Wait,
)
from toadstool_games.spilled.engine.facts import Rewound
from toadstool_games.spilled.engine.proposals import proposals
from toadstool_games.spilled.engine.setup import Setup
from toadstool_games.spilled.engine.state import (
    State,
    Step,
    opening_state,
    require_aid_allowed,
    require_turn,
    rewound,
)
from toadstool_games.spilled.engine.versions import Version, require_known
from toadstool_games.spilled.engine.views import Choice, GameView


class SpilledRules(Struct, frozen=True):
    @property
    def version(self) -> Version:
        return "spilled/1"

    @property
    def actions(self) -> Any:
        return AnyAction

    def start(self, setup: JsonObject, context: Context) -> State:
        opening = read(setup, Setup, "setup", "bad_setup")
        require_known(opening.deal.cards, self.version)
        return opening_state(opening, context.seats.occupied, context.at)

    def step(self, state: State, action: AnyAction, context: Context) -> Step:
        seat, at = context.seat, context.at
        if isinstance(action, Back):
            return attendance.come_back(state, seat, at)
        if isinstance(action, OfferMeter):
            context.seats.require_host(seat, "offer the meter")
            require_aid_allowed(state)
            return hints.offer_meter(state)
        require_turn(state, action.turn)
        if seat in state.away:
            state, _ = attendance.come_back(state, seat, at)
        return attendance.play_on(_act(state, action, seat, at), seat)

    def reseat(self, state: State, context: Context) -> Step:
        return attendance.reseat(state, context.seats.occupied, context.at)

    def view(self, state: State, seats: Seats) -> GameView:
        return display.view(state)

    def legal_moves(self, view: GameView, seat: int) -> list[Proposal]:
        return proposals(view, seat)


def _act(state: State, action: BoardAction, seat: int, at: int) -> Step:
    match action:
        case Play():
            return modes.move(state, (action.critter, action.area), seat, at)
        case Wait():
            return modes.move(state, "wait", seat, at)
        case Pick():
            return modes.pick(state, action.critter, seat, at)
        case CloseVote():
            return modes.close_vote(state, at)
        case Suggest():
            return modes.suggest(state, Choice(seat, action.critter, action.area))
        case Hint():
            return hints.give_hint(state, action)
        case Rewind():
            return _rewind(state, action.day, seat, at)
        case KeepTurn():
            return attendance.keep_turn(state, seat, at)
    assert_never(action)


def _rewind(state: State, day: int, seat: int, at: int) -> Step:
    if day > len(state.line):
        raise Refusal("bad_day", f"Day {day} has not been played, so there is nothing to rewind.")
    if day < state.setup.first_day:
        raise Refusal(
            "bad_day", f"This game began on day {state.setup.first_day}, so it goes no further back."
        )
    require_aid_allowed(state)
    allowed = turns.rewinders(state)
    if not allowed:
        raise Refusal("game_over", "This game is won. Fork it to try another way.")
    if seat not in allowed:
        raise Refusal("host_only", "Only the host can rewind, unless the game has been lost.")
    state = rewound(state, day, at)
    return state, [Rewound(day, state.rewinds + 1)]


RULES = SpilledRules()
