"""A seat's legal moves, in the words under which a crowd votes for them."""

from collections.abc import Sequence

from toadstool.rules import Proposal
from toadstool_games.spilled.engine.actions import HAND, Back, Pick, Play, Wait
from toadstool_games.spilled.engine.views import GameView


def proposals(view: GameView, seat: int) -> list[Proposal]:
    if seat in view.away:
        return [Proposal("Rejoin the game", Back())]
    if view.awaiting is None or seat not in view.awaiting.seats:
        return []
    critters = _told_apart([view.cards.critters[critter.kind].name for critter in view.queue[:HAND]])
    areas = _told_apart([view.cards.areas[area.kind].name for area in view.areas])
    if view.awaiting.task == "pick":
        return [Proposal(name, Pick(view.turn, slot)) for slot, name in enumerate(critters)]
    moves = [move for move in view.moves if move != "wait"]
    return [
        Proposal(f"{critters[slot]} to {areas[area]}", Play(view.turn, slot, area))
        for slot, area in moves
        if view.pick in (None, slot)
    ] or [Proposal("Wait for a day", Wait(view.turn))]


def _told_apart(names: Sequence[str]) -> list[str]:
    sides = ("left", "middle", "right") if len(names) > HAND else ("left", "right")
    return [f"{name} ({sides[at]})" if names.count(name) > 1 else name for at, name in enumerate(names)]
