"""What the placed critters will still gather this week, if nobody else is played."""

from functools import lru_cache

from toadstool_games.spilled.engine import phases
from toadstool_games.spilled.engine.actions import DAYS
from toadstool_games.spilled.engine.board import Area, Board
from toadstool_games.spilled.engine.day import night
from toadstool_games.spilled.engine.reactions import Journal


def forecast(board: Board) -> tuple[int, ...]:
    """By area, today included. It reads no queue or hand, so it tells nobody of a hidden card."""
    return _gathered(board.areas, DAYS + 1 - board.day if board.status == "playing" else 0)


# Each seat's view asks about the same board, and a move's preview has asked about the next one.
@lru_cache(maxsize=1024)
def _gathered(morning: tuple[Area, ...], days: int) -> tuple[int, ...]:
    areas, journal = list(morning), Journal(0)
    for days_after in reversed(range(days)):
        areas = list(map(_at_dusk, areas))
        if not days_after or not any(area.critters for area in areas):
            break
        areas = list(map(_aged, night(areas, journal)))
    return tuple(before.mushrooms - after.mushrooms for before, after in zip(morning, areas, strict=True))


# A move changes one area, so the last forecast has usually played out the other two.
@lru_cache(maxsize=4096)
def _at_dusk(area: Area) -> Area:
    journal = Journal(0)
    return phases.clear(phases.gather(area, journal), journal)


@lru_cache(maxsize=4096)
def _aged(area: Area) -> Area:
    return phases.age(area, Journal(0))
