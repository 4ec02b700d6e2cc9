"""How a round's tables are doing. Nothing here says anything of their deal."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from toadstool.game import Progress
from toadstool.kernel.table import Table
from toadstool_games.gatherings.history import standings
from toadstool_games.gatherings.history.actions import Head
from toadstool_games.gatherings.history.roll import Points, Round
from toadstool_games.gatherings.reading import scoring
from toadstool_games.rooms import errors, registry
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.system.database import marks, query


class Pulse(NamedTuple):
    """A table's status, read from its listing without replaying it."""

    seq: int
    head: str
    status: str
    moved_at: int
    stopped: bool  # by the clock or the host, or because everybody has gone

    @property
    def is_open(self) -> bool:
        return self.status == "playing" and not self.stopped


class Reading(NamedTuple):
    """The parts of a table's status that need its game's code."""

    progress: Progress | None = None
    points: Mapping[int, int] | None = None  # by seat; None if the game cannot score it now
    seats: int = 0
    sealed: bool = False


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
    table = table_at(room, seq, head)
    if table is None:
        return Reading()
    progress = registry.variant_of(table.rules).progress(table)
    return Reading(progress, scoring.by_seat(table), len(table.seats.occupied), table.seal is not None)


def table_at(room: str, seq: int, head: str) -> Table | None:
    """None if the room is purged, its game is not installed, or its rules have been edited."""
    try:
        table = tables.with_head(room, head)
        return table if table.seq == seq else tables.at(room, seq)
    except (errors.Unplayable, errors.NotFound):
        return None


def points_now(round: Round, heads: Iterable[Head]) -> dict[str, Points]:
    """By room, as the installed game scores these tables. Any that it cannot score is left out."""
    seated = round.members_by_room()
    found: dict[str, Points] = {}
    for head in heads:
        by_seat, members = reading(head.room, head.seq, head.hash).points, seated[head.room]
        if by_seat is not None:
            rooms = {chair.room for member in members for chair in round.chairs_of(member)}
            moved = {room: _movers(round.rules, room, head) for room in rooms}
            found[head.room] = standings.awards(round, members, by_seat, moved)
    return found


@lru_cache(4096)
def _movers(version: str, room: str, scored: Head) -> frozenset[int]:
    """`scored` is only the cache's key. It is this table or the one that a member went on to, and once that
    is over, the member's seat here cannot move again."""
    actions = query("SELECT DISTINCT seat, type FROM rooms_event WHERE room_id = %s", [room])
    return scoring.movers(version, actions)


def forget() -> None:
    reading.cache_clear()
    _movers.cache_clear()
