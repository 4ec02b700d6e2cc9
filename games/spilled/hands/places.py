"""Places outlive people: who holds which hand, whose day it is, and for how long."""

from typing import Any

from msgspec.structs import replace

from toadstool.places import handover
from toadstool.rules import Refusal
from toadstool_games.spilled.engine.turns import PATIENCE
from toadstool_games.spilled.engine.views import Awaiting
from toadstool_games.spilled.hands.actions import TookPlace
from toadstool_games.spilled.hands.state import HandsState, Step


def reseat(state: HandsState, seated: tuple[int, ...], at: int) -> Step:
    full = f"All {len(state.places)} places at this table are taken. You can still watch."
    taken = "Someone else now holds your hand, and nobody may see two. You can still watch."
    change = handover(
        state.places,
        seated,
        full=Refusal("room_full", full),
        taken=Refusal("hand_taken", taken),
        first=state.setup.creator,
    )
    if change is None:
        return state, []
    index, newcomer = change
    if newcomer is None:
        return changed(state, index, seat=None), []
    state = changed(state, index, seat=newcomer, seen_by=state.places[index].seen_by | {newcomer})
    if state.since is None and all(place.seat is not None for place in state.places):
        state = replace(state, since=at)
    else:
        state = welcomed(state, index, at)
    return state, [TookPlace(index)]


def changed(state: HandsState, index: int, **changes: Any) -> HandsState:
    places = list(state.places)
    places[index] = replace(places[index], **changes)
    return replace(state, places=tuple(places))


def welcomed(state: HandsState, index: int, at: int) -> HandsState:
    """The holder of this place is here. If it is their day they get time for it, but only once a day."""
    state = changed(state, index, away=False)
    if state.since is None or state.extended or index != state.position.place:
        return state
    return replace(state, since=at, extended=True)


def awaiting(state: HandsState) -> Awaiting | None:
    """None until the game has begun. While the day's place is free, it names no seat."""
    if state.status != "playing" or state.since is None:
        return None
    place = state.awaited
    patience = 0 if place.away or place.seat is None else PATIENCE
    return Awaiting("move", () if place.seat is None else (place.seat,), state.since + patience)


def require_own_day(state: HandsState, seat: int) -> None:
    expected = _require_begun(state)
    if not expected.seats:
        raise Refusal("waiting", "Nobody holds today's hand. Invite someone, or have a bot play it.")
    if seat not in expected.seats:
        raise Refusal("not_your_turn", "It is another player's day.")


def require_absence(state: HandsState, seat: int, at: int) -> None:
    expected = _require_begun(state)
    if seat in expected.seats:
        raise Refusal("own_day", "It is your own day. A bot stands in only for someone else.")
    if (left := (expected.takeover_at or 0) - at) > 0:
        raise Refusal("too_early", f"They have {-(-left // 1000)} s left to play.")


def _require_begun(state: HandsState) -> Awaiting:
    expected = awaiting(state)
    if expected is None:
        raise Refusal("waiting", "The game begins once every place is taken. Invite a friend, or add a bot.")
    return expected
