"""How a table settles on its move: in turns, split in two, by vote, or first come first served."""

from collections import Counter

from toadstool.rules import Refusal
from toadstool_games.spilled.engine import turns
from toadstool_games.spilled.engine.actions import Move
from toadstool_games.spilled.engine.day import require_legal, require_playing
from toadstool_games.spilled.engine.facts import AnyFact, Decided, Picked, Suggested, TookOver, Voted
from toadstool_games.spilled.engine.state import SplitPick, State, Step, after_move, said
from toadstool_games.spilled.engine.views import Choice


def move(state: State, wanted: Move, seat: int, at: int) -> Step:
    """Handles a `play` or a `wait`. The mode decides whether it is a whole move, half of one or a vote, so a
    bot needs no other action."""
    require_legal(state.board, wanted)
    mode = turns.mode_now(state)
    if mode == "vote" and wanted != "wait":
        return _vote(state, *wanted, seat, at)
    if mode == "split" and wanted != "wait":
        if state.talk.pick is None:
            return pick(state, wanted[0], seat, at)
        wanted = (state.talk.pick.slot, wanted[1])
    return _run_day(state, wanted, turns.claim_turn(state, seat, at), at)


def pick(state: State, slot: int, seat: int, at: int) -> Step:
    require_playing(state.board)
    if turns.mode_now(state) != "split":
        raise Refusal("wrong_mode", "Nobody picks a critter for someone else right now. Make a whole move.")
    if state.talk.pick is not None:
        raise Refusal("already_picked", "Today's critter has been picked already.")
    facts = [*turns.claim_turn(state, seat, at), Picked(state.board.queue[slot].who, slot)]
    return said(
        state, pick=SplitPick(slot, seat, turns.lead(state)), since=at, displaced=None, keeper=None
    ), facts


def close_vote(state: State, at: int) -> Step:
    require_playing(state.board)
    expected = turns.awaiting(state)
    if expected is None or expected.task != "vote":
        raise Refusal("wrong_mode", "There is no vote to close.")
    if turns.closable_at(state) is None:
        raise Refusal("no_votes", "Nobody has voted yet. Cast your own vote first.")
    if seconds := turns.seconds_left(state, at):
        raise Refusal("too_early", f"The others have {seconds} s left to vote.")
    return _count_votes(state, [TookOver(expected.seats)], at)


def suggest(state: State, suggestion: Choice) -> Step:
    require_playing(state.board)
    slot, area = suggestion.critter, suggestion.area
    if area is not None:
        require_legal(state.board, (slot or 0, area))
    suggestions = _without(state.talk.suggestions, suggestion.seat)
    if slot is not None or area is not None:
        suggestions += (suggestion,)
    critter = None if slot is None else state.board.queue[slot].who
    return said(state, suggestions=suggestions), [Suggested(critter, area)]


def forget(state: State, seat: int) -> State:
    talk = state.talk
    return said(state, votes=_without(talk.votes, seat), suggestions=_without(talk.suggestions, seat))


def settle_vote(state: State, at: int) -> Step | None:
    return _count_votes(state, [], at) if _vote_is_settled(state) else None


def _vote(state: State, slot: int, area: int, seat: int, at: int) -> Step:
    state = said(state, votes=(*_without(state.talk.votes, seat), Choice(seat, slot, area)))
    facts: list[AnyFact] = [Voted(state.board.queue[slot].who, slot, area)]
    return _count_votes(state, facts, at) if _vote_is_settled(state) else (state, facts)


def _ballots(state: State) -> dict[int, Move]:
    return {
        vote.seat: (vote.critter, vote.area)
        for vote in state.talk.votes
        if vote.critter is not None and vote.area is not None
    }


def _vote_is_settled(state: State) -> bool:
    tally, voters = Counter(_ballots(state).values()), len(turns.present(state))
    return bool(tally) and (tally.total() == voters or 2 * max(tally.values()) > voters)


def _count_votes(state: State, facts: list[AnyFact], at: int) -> Step:
    """The most votes win. A tie goes to the first seat in the rotation that backed one of the tied moves."""
    ballots = _ballots(state)
    tally = Counter(ballots.values())
    most = max(tally.values())
    tied = [choice for choice, votes in tally.items() if votes == most]
    decider = next(
        seat for seat in turns.in_rotation(state, state.previous_lead) if ballots.get(seat) in tied
    )
    return _run_day(state, ballots[decider], [*facts, Decided(most, decider if len(tied) > 1 else None)], at)


def _run_day(state: State, chosen: Move, facts: list[AnyFact], at: int) -> Step:
    state, day = after_move(state, chosen, turns.lead(state), at)
    return state, facts + day


def _without(choices: tuple[Choice, ...], seat: int) -> tuple[Choice, ...]:
    return tuple(choice for choice in choices if choice.seat != seat)
