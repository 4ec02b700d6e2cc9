"""Whose move it is, and for how long."""

from games.kernel.refusal import Refusal
from games.spilled.engine.facts import AnyFact, TookOver
from games.spilled.engine.setup import Mode
from games.spilled.engine.state import State
from games.spilled.engine.views import Awaiting

PATIENCE = 60_000  # milliseconds


def mode_now(state: State) -> Mode:
    """Alone, anyone moves. So they do when a shared decision has only one outcome: to wait."""
    mode = state.setup.mode
    if len(state.seated) < 2 or (mode != "turns" and state.board.legal_moves() == ["wait"]):
        return "free"
    return mode


def in_rotation(state: State, after: int | None) -> list[int]:
    """The seated, in order of seat number, starting with the first beyond `after` and wrapping round."""
    return sorted(state.seated, key=lambda seat: (after is not None and seat <= after, seat))


def lead(state: State) -> int:
    """Whose day it is: the one to move, to pick the critter or to break a tie."""
    if state.talk.pick:
        return state.talk.pick.lead
    return in_rotation(state, state.previous_lead)[0]


def awaiting(state: State) -> Awaiting | None:
    if state.board.status != "playing" or not state.seated:
        return None
    deadline = state.talk.since + PATIENCE
    match mode_now(state):
        case "free":
            return Awaiting("move", state.seated)
        case "turns":
            return Awaiting("move", (lead(state),), deadline)
        case "split" if state.talk.pick is None:
            return Awaiting("pick", (lead(state),), deadline)
        case "split":
            return Awaiting("place", (in_rotation(state, lead(state))[0],), deadline)
        case _:
            voted = {vote.seat for vote in state.talk.votes}
            undecided = tuple(seat for seat in state.seated if seat not in voted)
            return Awaiting("vote", undecided, deadline, lead(state))


def claim_turn(state: State, seat: int, at: int) -> list[AnyFact]:
    """Let a seat act because it is awaited, or because whoever is awaited has run out of time."""
    expected = awaiting(state)
    if expected is None or seat in expected.seats:
        return []
    if seconds := seconds_left(state, at):
        deed = {"pick": "to pick the critter", "place": "to choose the area"}.get(expected.task, "to move")
        raise Refusal(
            "not_your_turn", f"It is another player's turn {deed}. You can take over in {seconds} s."
        )
    return [TookOver(expected.seats)]


def seconds_left(state: State, at: int) -> int:
    return max(0, -((at - state.talk.since - PATIENCE) // 1000))


def rewinders(state: State) -> tuple[int, ...]:
    """The host, or anyone after a loss. A win stands, unless a fork merely inherited it."""
    if not state.line or (state.board.status == "won" and state.turn > 0):
        return ()
    return state.seated if state.board.status == "lost" else state.seated[:1]
