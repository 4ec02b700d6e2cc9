"""Gatherings' logs: appending, reading back, and the rolls that they add up to."""

from collections.abc import Sequence
from functools import reduce

from toadstool.kernel import log
from toadstool.kernel.log import Event
from toadstool_games.gatherings.history import fold
from toadstool_games.gatherings.history.roll import Roll
from toadstool_games.gatherings.models import Entry, Gathering
from toadstool_games.rooms.errors import NotFound
from toadstool_games.rooms.system.cache import LruCache

# A roll grows with each table, to megabytes, so only those in use are kept. While any of a gathering's pages
# is open, it is read several times a second.
IDLE_SECONDS = 10

_rolls: LruCache[str, Roll] = LruCache(idle_seconds=IDLE_SECONDS)


def no_gathering() -> NotFound:
    return NotFound("no_gathering", "There is no such gathering, or you have not joined it.")


def append(events: Sequence[Event]) -> None:
    """In the caller's transaction. The table's constraint refuses a fork."""
    Entry.objects.bulk_create(Entry(gathering_id=e.room, seq=e.seq, line=log.to_line(e)) for e in events)


def lines(gathering_id: str, start: int = 0) -> list[str]:
    entries = Entry.objects.filter(gathering_id=gathering_id, seq__gte=start).order_by("seq")
    return list(entries.values_list("line", flat=True))


def roll_of(row: Gathering) -> Roll:
    """The gathering's state at this row's head, or at a later event."""
    roll = _rolls.get(row.id)
    if roll and roll.head == row.head:
        return roll
    events = [log.from_line(line) for line in lines(row.id, roll.seq)] if roll else []
    if roll and events and events[0].hash == roll.head:
        roll = reduce(fold.replay, events[1:], roll)
    else:  # unknown here, or no longer in the log, as after a restore from a backup
        roll = replay(row.id)
    remember(roll)
    return roll


def remember(roll: Roll) -> None:
    """Only for a roll whose event is committed."""
    _rolls.put(roll.id, roll)


def replay(gathering_id: str) -> Roll:
    """From the log alone."""
    first, *rest = map(log.from_line, lines(gathering_id))
    return reduce(fold.replay, rest, fold.replay(None, first))
