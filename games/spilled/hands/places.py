"""Places outlive people: who holds which hand, whose day it is, and for how long."""

from typing import Any

from msgspec.structs import replace

from toadstool.rules import Refusal
from toadstool_games.spilled.engine.turns import PATIENCE
from toadstool_games.spilled.engine.views import Awaiting
from toadstool_games.spilled.hands.actions import TookPlace
from toadstool_games.spilled.hands.state import HandsState, Step


def reseat(state: HandsState, seated: tuple[int, ...], at: int) -> Step:
    for index, place in enumerate(state.places):
        if place.seat is not None and place.seat not in seated:
            return changed(state, index, seat=None), []
    newcomer = next((seat for seat in seated if state.place_of(seat) is None), None)
    if newcomer is None:
        return state, []
    index = _place_for(state, newcomer)
    state = changed(state, index, seat=newcomer, seen_by=state.places[index].seen_by | {newcomer})
    if state.since is None and all(place.seat is not None for place in state.places):
        state = replace(state, since=at)
    else:
        state = welcomed(state, index, at)
    return state, [TookPlace(index)]


def _place_for(state: HandsState, seat: int) -> int:
    """Someone who returns gets their own hand or none. A newcomer is given one that nobody has seen first."""
    count = len(state.places)
    order = [(state.setup.creator + step) % count for step in range(count)]
    free = [index for index in order if state.places[index].seat is None]
    if not free:
        raise Refusal("room_full", f"All {count} places at this table are taken. You can still watch.")
    own = next((index for index in order if seat in state.places[index].seen_by), None)
    if own is None:
        return min(free, key=lambda index: bool(state.places[index].seen_by))
    if own not in free:
        raise Refusal(
            "hand_taken", "Someone else now holds your hand, and nobody may see two. You can still watch."
        )
    return own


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
