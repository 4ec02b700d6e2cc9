"""Rooms' states, made by replaying their logs. The cache only saves repeating that work."""

import threading
from collections import OrderedDict
from collections.abc import Iterator

from games.kernel.log import Event
from games.kernel.refusal import Invalid
from games.kernel.table import Table, replay
from games.rooms import errors, registry
from games.rooms.logs import store

MAX_CACHED_TABLES = 2000
CHECKPOINT_EVERY = 500

# A room's latest table is kept under (id, None), and its checkpoints under (id, seq).
_cache: OrderedDict[tuple[str, int | None], Table] = OrderedDict()
_lock = threading.Lock()


def cached(room_id: str, seq: int | None = None) -> Table | None:
    """The latest table that this process has seen. Another worker may have moved on from it."""
    with _lock:
        table = _cache.get((room_id, seq))
        if table:
            _cache.move_to_end((room_id, seq))
        return table


def remember(table: Table) -> None:
    """Only for a table whose event is committed."""
    with _lock:
        latest = _cache.get((table.room, None))
        if latest is None or latest.seq < table.seq:
            _keep(None, table)
        if _is_checkpoint(table):
            _keep(table.seq, table)


def forget(room_id: str | None = None) -> None:
    with _lock:
        for key in [key for key in _cache if room_id in (None, key[0])]:
            del _cache[key]


def current(room_id: str) -> Table:
    table = cached(room_id)
    events = store.events(room_id, table.seq - 1 if table else -1)
    if table and getattr(next(events, None), "hash", None) != table.head:
        # The log no longer holds the cached event, as after a restore from a backup. The log wins.
        forget(room_id)
        return current(room_id)
    for _, table in _replay(table, events):  # noqa: B007, B020 (the last one is the result)
        pass
    if table is None:
        raise errors.no_room()
    remember(table)
    return table


def with_head(room_id: str, head: str) -> Table:
    """`current`, for a caller who has just read the log's head. It needs no query if the cache agrees."""
    table = cached(room_id)
    return table if table and table.head == head else current(room_id)


def at(room_id: str, seq: int) -> Table:
    """The room just after event `seq`."""
    latest = cached(room_id)
    if latest and latest.seq == seq:
        return latest
    table = _checkpoint(room_id, seq)
    if table and table.seq == seq:
        return table
    for _, table in _replay(table, store.events(room_id, table.seq if table else -1)):  # noqa: B020
        if table.seq == seq:
            return table
    if table is None:
        raise errors.no_room()
    raise Invalid("no_event", f"There is no event {seq}: the log ends at {table.seq}.")


def history(room_id: str, after: int = -1) -> Iterator[tuple[Event, Table]]:
    """Each event later than `after`, with the table that it leaves."""
    return _replay(at(room_id, after) if after >= 0 else None, store.events(room_id, after))


def _replay(table: Table | None, events: Iterator[Event]) -> Iterator[tuple[Event, Table]]:
    rulebooks = registry.rulebooks()
    for event in events:
        if table is None:
            registry.require_rules(str(event.action.get("rules")))
        secret = store.secret(event.room) if table is None and event.sealed else None
        table = replay(table, event, rulebooks, secret)
        if _is_checkpoint(table):
            remember(table)
        yield event, table


def _checkpoint(room_id: str, seq: int) -> Table | None:
    latest = cached(room_id)
    if latest and latest.seq <= seq:
        return latest
    newest = min(seq, latest.seq) if latest else 0
    for earlier in range(newest - newest % CHECKPOINT_EVERY, 0, -CHECKPOINT_EVERY):
        if table := cached(room_id, earlier):
            return table
    return None


def _is_checkpoint(table: Table) -> bool:
    return table.seq > 0 and table.seq % CHECKPOINT_EVERY == 0


def _keep(seq: int | None, table: Table) -> None:
    _cache[table.room, seq] = table
    _cache.move_to_end((table.room, seq))
    if len(_cache) > MAX_CACHED_TABLES:
        _cache.popitem(last=False)
