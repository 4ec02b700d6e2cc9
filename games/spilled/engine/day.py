"""One day, from a board and a move to the next board and everything that happened."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from toadstool.rules import Refusal
from toadstool_games.spilled.engine import facts, phases
from toadstool_games.spilled.engine.actions import DAYS, Move
from toadstool_games.spilled.engine.board import Area, Board, Critter, Status
from toadstool_games.spilled.engine.cards import AREAS
from toadstool_games.spilled.engine.facts import AnyFact
from toadstool_games.spilled.engine.reactions import Journal

# What becomes of the queue once a slot of it, or none, has been played.
Rotate = Callable[[tuple[Critter, ...], int | None, Journal], tuple[Critter, ...]]

_INDEXES = tuple(range(AREAS))
# The other areas as a mover meets them, by its origin and direction.
_ONWARDS = [
    {direction: [(origin + step * direction) % AREAS for step in range(1, AREAS)] for direction in (-1, 1)}
    for origin in _INDEXES
]


def play_day(board: Board, move: Move, rotate: Rotate = phases.rotate) -> tuple[Board, list[AnyFact]]:
    journal = Journal(board.next_id, [facts.Dawned(board.day)])
    areas = list(board.areas)

    # 1. Choose
    require_legal(board, move)
    # 2. Place
    if move == "wait":
        slot = None
        journal.note(facts.Waited())
    else:
        slot, index = move
        journal.note(facts.Played(board.queue[slot].who, slot, index))
        areas[index] = phases.place(areas[index], board.queue[slot], journal)
    # 3. Rotate
    queue = rotate(board.queue, slot, journal)
    # 4. Gather
    areas = [phases.gather(area, journal) for area in areas]
    # 5. Clear
    areas = [phases.clear(area, journal) for area in areas]
    # 6. Night
    areas = night(areas, journal)
    # 7. Age
    areas = [phases.age(area, journal) for area in areas]

    status = _status(areas, board.day)
    if status != "playing":
        journal.note(facts.Ended(status))
    day = board.day + 1 if status == "playing" else board.day
    return Board(queue, tuple(areas), day, status, journal.next_id, board.reach), journal.facts


def require_playing(board: Board) -> None:
    if board.status != "playing":
        raise Refusal("game_over", f"This game is over: it was {board.status}.")


def require_legal(board: Board, move: Move) -> None:
    require_playing(board)
    if move in board.legal_moves():
        return
    if move == "wait":
        raise Refusal("cannot_wait", "You can wait only when no area is open.")
    area = board.areas[move[1]]
    name = area.card.name  # perhaps plural, as Dunes is, so it is never a verb's subject
    if area.mushrooms:
        raise Refusal("area_full", f"No place is free at {name}: the area has room for {area.card.room}.")
    raise Refusal("area_cleared", f"No mushrooms are left at {name}: the area has been cleared already.")


class Place(Protocol):
    @property
    def is_open(self) -> bool: ...

    @property
    def heading(self) -> int: ...


def destination(areas: Sequence[Place], origin: int, direction: int) -> int | None:
    """The next open area in a direction, wrapping round."""
    for index in _ONWARDS[origin][direction]:
        if areas[index].is_open:
            return index
    return None


def night_moves(areas: Sequence[Place]) -> Iterator[tuple[int, int | None]]:
    """Where each mover is and where it goes, in order. Carry each move out in `areas` before the next."""
    for origin in _INDEXES:
        while heading := areas[origin].heading:
            yield origin, destination(areas, origin, heading)


def night(areas: list[Area], journal: Journal) -> list[Area]:
    if any(area.mushrooms for area in areas):
        journal.note(facts.NightFell())
    areas = [phases.nightfall(area, journal) for area in areas]
    for origin, index in night_moves(areas):
        mover = areas[origin].mover
        if mover and mover.errand and index is not None:
            journal.note(facts.Moved(mover.who, origin, index, mover.errand.cause))
            areas[origin] = phases.depart(areas[origin])
            areas[index] = phases.arrive(areas[index], mover, journal)
        else:
            areas[origin] = phases.stay(areas[origin], journal)
    return areas


def _status(areas: list[Area], day: int) -> Status:
    if not any(area.mushrooms for area in areas):
        return "won"
    return "lost" if day == DAYS else "playing"
