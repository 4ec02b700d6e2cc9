"""Comings and goings: seats that change, players who go away and come back, and a move caught half made."""

from msgspec.structs import replace

from toadstool.rules import Refusal
from toadstool_games.spilled.engine import modes, turns
from toadstool_games.spilled.engine.facts import TookOver
from toadstool_games.spilled.engine.state import Displaced, State, Step, said

KEEP_WITHIN = 10_000  # milliseconds, after which the newcomer may have begun a move of their own


def reseat(before: State, seated: tuple[int, ...], at: int) -> Step:
    away = before.away.intersection(seated)
    # The same players in another order means that an absent host has been replaced.
    if set(seated) == set(before.seated) and _plays_on(before):
        away |= {before.seated[0]}
    return _regroup(before, replace(before, seated=seated, away=away), at)


def come_back(state: State, seat: int, at: int) -> Step:
    if seat not in state.away:
        raise Refusal("not_away", "Nobody is playing on without you.")
    return _regroup(state, replace(state, away=state.away - {seat}), at)


def play_on(step: Step, seat: int) -> Step:
    """Marks as away the players whom `seat` has just taken over from, so that the others do not wait for them
    again."""
    state, facts = step
    passed = {other for fact in facts if isinstance(fact, TookOver) for other in fact.seats} - {seat}
    return (replace(state, away=state.away | passed), facts) if passed and _plays_on(state) else step


def keep_turn(state: State, seat: int, at: int) -> Step:
    displaced = state.talk.displaced
    if displaced is None or displaced.seat != seat or at - displaced.at > KEEP_WITHIN:
        raise Refusal(
            "not_displaced", "You can keep a move only just after an arrival has taken it from you."
        )
    return said(state, keeper=seat, displaced=None), []


def _plays_on(state: State) -> bool:
    return state.setup.plays_on and state.setup.mode != "free"


def _regroup(before: State, state: State, at: int) -> Step:
    """Forget what the departed said, which may settle a vote, and give whoever is newly awaited some time."""
    for seat in set(turns.present(before)) - set(turns.present(state)):
        state = modes.forget(state, seat)
        if state.talk.displaced and state.talk.displaced.seat == seat:
            state = said(state, displaced=None)
    if settled := modes.settle_vote(state, at):
        return settled
    if len(state.seated) < 2:
        state = said(state, pick=None)
    mover = _sole_mover(before)
    if mover is not None and mover in turns.present(state) and _sole_mover(state) not in (mover, None):
        state = _displace(state, mover, at)
    if not state.talk.extended and _on_the_clock(state) - _on_the_clock(before):
        state = said(state, since=at, extended=True)
    return state, []


def _displace(state: State, mover: int, at: int) -> State:
    """Handles an arrival that changes whose move it is. Everybody can see a picked critter, but only the
    player knows of any other move that they had begun."""
    if state.talk.pick and state.setup.plays_on:
        return said(state, keeper=mover)
    return said(state, displaced=state.talk.displaced or Displaced(mover, at))


def _sole_mover(state: State) -> int | None:
    expected = turns.awaiting(state)
    return expected.seats[0] if expected and expected.task != "vote" and len(expected.seats) == 1 else None


def _on_the_clock(state: State) -> set[int]:
    expected = turns.awaiting(state)
    return set(expected.seats) if expected and expected.takeover_at is not None else set()
