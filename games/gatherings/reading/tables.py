"""How a round's tables are doing. Nothing here says anything of their deal."""

import logging
from functools import lru_cache
from typing import NamedTuple

from games.gatherings.history import standings
from games.gatherings.history.roll import Round
from games.gatherings.history.standings import Points
from games.kernel.table import Table
from games.rooms import errors, registry
from games.rooms.logs import tables
from games.rooms.system.database import marks, query
from toadstool.game import Progress

logger = logging.getLogger("toadstool.gatherings")


class Pulse(NamedTuple):
    """As much as a table's listing tells."""

    seq: int
    head: str
    status: str
    moved_at: int
    stopped: bool  # by the clock or the host, or because everybody has gone

    @property
    def is_open(self) -> bool:
        return self.status == "playing" and not self.stopped


class Reading(NamedTuple):
    """What only its game can tell."""

    progress: Progress | None
    points: Points  # by seat


def pulses(round: Round, now: int) -> dict[str, Pulse]:
    """By room. One that staff have purged is left out."""
    # Plain SQL, as this is asked several times a second.
    rows = query(
        f"""SELECT room_id, seq, head, status, updated, ends_at FROM rooms_listing
            JOIN rooms_room ON rooms_room.id = room_id WHERE room_id IN ({marks(len(round.rooms))})""",
        round.rooms,
    )
    return {
        room: Pulse(seq, head, status, updated, ends_at is not None and ends_at <= now)
        for room, seq, head, status, updated, ends_at in rows
    }


@lru_cache(4096)
def reading(room: str, seq: int, head: str) -> Reading:
    try:
        table = table_at(room, seq, head)
    except (errors.NotInstalled, errors.NotFound):
        return Reading(None, {})
    try:
        return Reading(registry.game_of(table.rules).progress(table), score(table))
    except Exception:  # a fault in one game must not leave its round impossible to end
        logger.exception("A table could not be scored", extra={"room": room})
        return Reading(None, {})


def table_at(room: str, seq: int, head: str) -> Table:
    table = tables.cached(room)
    if table is None or table.head != head:
        table = tables.current(room)
    return table if table.seq == seq else tables.at(room, seq)


def score(table: Table) -> Points:
    game = registry.game_of(table.rules)
    return {seat: game.score(table, seat) for seat in table.seats.occupied}


def final_points(round: Round) -> dict[int, int]:
    """Of a round that has ended, by member."""
    by_room = {head.room: reading(head.room, head.seq, head.hash).points for head in round.heads}
    return standings.points_of(round, by_room)
