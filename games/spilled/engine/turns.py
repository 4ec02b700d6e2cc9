"""Whose move it is, and for how long."""

from toadstool.rules import Refusal
from toadstool_games.spilled.engine.facts import AnyFact, TookOver
from toadstool_games.spilled.engine.setup import Mode
from toadstool_games.spilled.engine.state import State, is_unaided
from toadstool_games.spilled.engine.views import Awaiting

PATIENCE = 60_000  # milliseconds


def present(state: State) -> tuple[int, ...]:
    """Those who are waited for: the seated who are not away, unless they all are."""
    return tuple(seat for seat in state.seated if seat not in state.away) or state.seated


def mode_now(state: State) -> Mode:
    """The mode in force. It is free play for a lone player, and also when the only legal move is to wait."""
    mode = state.setup.mode
    alone = len(present(state)) < 2 and state.talk.pick is None
    if alone or (mode != "turns" and state.board.legal_moves() == ["wait"]):
        return "free"
    return mode


def in_rotation(state: State, after: int | None) -> list[int]:
    """Those present, in order of seat number, starting with the first beyond `after` and wrapping round."""
    return sorted(present(state), key=lambda seat: (after is not None and seat <= after, seat))


def lead(state: State) -> int:
    """Whose day it is: the one to move, to pick the critter or to break a tie."""
    if state.talk.pick:
        return state.talk.pick.lead
    return _next_after(state, state.previous_lead)


def _next_after(state: State, seat: int | None) -> int:
    keeper = state.talk.keeper
    return keeper if keeper is not None and keeper in present(state) else in_rotation(state, seat)[0]


def awaiting(state: State) -> Awaiting | None:
    if state.board.status != "playing" or not state.seated:
        return None
    deadline = state.talk.since + PATIENCE
    match mode_now(state):
        case "free":
            return Awaiting("move", present(state))
        case "turns":
            return Awaiting("move", (lead(state),), deadline)
        case "split" if state.talk.pick is None:
            return Awaiting("pick", (lead(state),), deadline)
        case "split":
            return Awaiting("place", (_next_after(state, lead(state)),), deadline)
        case _:
            voted = {vote.seat for vote in state.talk.votes}
            undecided = tuple(seat for seat in present(state) if seat not in voted)
            return Awaiting("vote", undecided, deadline, lead(state))


def claim_turn(state: State, seat: int, at: int) -> list[AnyFact]:
    """Let a seat act because it is awaited, or because whoever is awaited has run out of time."""
    expected = awaiting(state)
    if expected is None or seat in expected.seats:
        return []
    if seconds := seconds_left(state, at):
        to_do = {"pick": "to pick the critter", "place": "to choose the area"}.get(expected.task, "to move")
        raise Refusal(
            "not_your_turn", f"It is another player's turn {to_do}. You can take over in {seconds} s."
        )
    return [TookOver(expected.seats)]


def seconds_left(state: State, at: int) -> int:
    return max(0, -((at - state.talk.since - PATIENCE) // 1000))


def closable_at(state: State) -> int | None:
    """When the vote can be closed, which it cannot until someone has voted."""
    return state.talk.since + PATIENCE if state.talk.votes else None


def rewinders(state: State) -> tuple[int, ...]:
    """The seats that may rewind: the host, or anyone after a loss. A win cannot be rewound, unless a fork
    began from it."""
    stands = state.board.status == "won" and state.turn > 0
    if stands or len(state.line) < state.setup.first_day or is_unaided(state):
        return ()
    return state.seated if state.board.status == "lost" else state.seated[:1]
