"""The event store: append to a log, and read it back."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from toadstool.kernel import log
from toadstool.kernel.log import Event
from toadstool.kernel.shapes import MAX_INTEGER
from toadstool_games.rooms.system.database import marks, query, values

PAGE = 1000

ActionKey = tuple[str, int, str]  # room, seat, action id


class Head(NamedTuple):
    hash: str
    revision: int


def append(events: Sequence[Event]) -> None:
    """One INSERT, in the caller's transaction. The table's constraints refuse a fork or a repeat."""
    rows = [(e.room, e.seq, e.seat, e.id, e.action["type"], e.hash, log.to_line(e)) for e in events]
    clause, parameters = values(rows)
    query(f"INSERT INTO rooms_event (room_id, seq, seat, action_id, type, hash, line) {clause}", parameters)


def page(room_id: str, after: int) -> list[str]:
    """The next lines of a log. A page shorter than PAGE is the last."""
    rows = query(
        "SELECT line FROM rooms_event WHERE room_id = %s AND seq > %s ORDER BY seq LIMIT %s",
        [room_id, after, PAGE],
    )
    return [line for (line,) in rows]


def lines(room_id: str, after: int = -1) -> Iterator[str]:
    """Reads page by page, so no cursor or transaction stays open while the caller works."""
    while True:
        found = page(room_id, after)
        yield from found
        if len(found) < PAGE:
            return
        after += PAGE


def events(room_id: str, after: int = -1) -> Iterator[Event]:
    return map(log.from_line, lines(room_id, after))


def last_event(room_id: str, up_to: int | None = None) -> Event:
    [(line,)] = query(
        "SELECT line FROM rooms_event WHERE room_id = %s AND seq <= %s ORDER BY seq DESC LIMIT 1",
        [room_id, MAX_INTEGER if up_to is None else up_to],
    )
    return log.from_line(line)


def secret(room_id: str) -> bytes:
    [(hexadecimal,)] = query("SELECT secret FROM rooms_room WHERE id = %s", [room_id])
    return bytes.fromhex(hexadecimal)


def heads(room_ids: Collection[str]) -> dict[str, Head]:
    rows = query(
        f"""SELECT id, revision,
                   (SELECT hash FROM rooms_event WHERE room_id = room.id ORDER BY seq DESC LIMIT 1)
            FROM rooms_room room WHERE id IN ({marks(len(room_ids))})""",
        list(room_ids),
    )
    return {room_id: Head(head, revision) for room_id, revision, head in rows}


def accepted(keys: Sequence[ActionKey]) -> dict[ActionKey, Event]:
    """The events that these action ids have already made."""
    if not keys:
        return {}
    clause, parameters = values(keys)
    # A subquery for each key is always an index look-up. A join's plan would depend on table statistics.
    rows = query(
        f"""WITH wanted (room, seat, id) AS ({clause})
            SELECT (SELECT line FROM rooms_event
                    WHERE room_id = wanted.room AND seat = wanted.seat AND action_id = wanted.id)
            FROM wanted""",
        parameters,
    )
    found = [log.from_line(line) for (line,) in rows if line]
    return {(event.room, event.seat, str(event.id)): event for event in found}
