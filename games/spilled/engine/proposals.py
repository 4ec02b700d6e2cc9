"""What a crowd in a seat may vote for, in words."""

from collections.abc import Sequence

from toadstool.rules import Proposal
from toadstool_games.spilled.engine import turns
from toadstool_games.spilled.engine.actions import HAND, Back, Pick, Play, Wait
from toadstool_games.spilled.engine.state import State


def proposals(state: State, seat: int) -> list[Proposal]:
    if seat in state.away:
        return [Proposal("Rejoin the game", Back())]
    expected, board = turns.awaiting(state), state.board
    if expected is None or seat not in expected.seats:
        return []
    critters = _told_apart([critter.card.name for critter in board.queue[:HAND]])
    areas = _told_apart([area.card.name for area in board.areas])
    if expected.task == "pick":
        return [Proposal(name, Pick(state.turn, slot)) for slot, name in enumerate(critters)]
    moves = [move for move in board.legal_moves() if move != "wait"]
    return [
        Proposal(f"{critters[slot]} to {areas[area]}", Play(state.turn, slot, area))
        for slot, area in moves
        if state.talk.pick is None or slot == state.talk.pick.slot
    ] or [Proposal("Wait for a day", Wait(state.turn))]


def _told_apart(names: Sequence[str]) -> list[str]:
    sides = ("left", "middle", "right") if len(names) > HAND else ("left", "right")
    return [f"{name} ({sides[at]})" if names.count(name) > 1 else name for at, name in enumerate(names)]
