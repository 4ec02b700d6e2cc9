"""Rooms' states, made by replaying their logs. The cache only saves repeating that work."""

import logging
import threading
import time
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from toadstool.kernel.log import Event
from toadstool.kernel.refusal import Invalid
from toadstool.kernel.table import Table
from toadstool_games.rooms import errors
from toadstool_games.rooms.logs import replaying, store
from toadstool_games.rooms.system.cache import LruCache

MAX_CACHED_TABLES = 2000
CHECKPOINT_EVERY = 500
RETRY_SECONDS = 10  # for a room that could not be replayed

logger = logging.getLogger("toadstool.games")

# A room's latest table is kept under (id, None), and its checkpoints under (id, seq).
_cache: LruCache[tuple[str, int | None], Table] = LruCache(MAX_CACHED_TABLES)
_refused: dict[str, tuple[float, errors.Unplayable]] = {}  # until when, and why
_lock = threading.Lock()


def cached(room_id: str, seq: int | None = None) -> Table | None:
    """The latest table that this process has seen. Another worker may have moved on from it."""
    return _cache.get((room_id, seq))


def remember(table: Table) -> None:
    """Only for a table whose event is committed."""
    with _lock:
        latest = _cache.get((table.room, None))
        if latest is None or latest.seq < table.seq:
            _cache.put((table.room, None), table)
        if _is_checkpoint(table):
            _cache.put((table.room, table.seq), table)


def forget(room_id: str | None = None) -> None:
    with _lock:
        _cache.discard(lambda key: room_id in (None, key[0]))
        now = time.monotonic()
        for each in [each for each, (until, _) in _refused.items() if room_id in (None, each) or until < now]:
            del _refused[each]


def current(room_id: str) -> Table:
    """Raises an Unplayable if the installed rules do not replay the whole log as it was played."""
    until, refusal = _refused.get(room_id, (0, None))
    if refusal and until > time.monotonic():
        raise refusal.with_traceback(None)
    table = cached(room_id)
    events = store.events(room_id, table.seq - 1 if table else -1)
    if table and getattr(next(events, None), "hash", None) != table.head:
        # The log no longer holds the cached event, as after a restore from a backup. The log wins.
        forget(room_id)
        return current(room_id)
    if first := next(events, None):
        outcomes = replaying.outcomes_of(room_id, first.seq - 1)
        try:
            for _, table in _replay(table, chain([first], events), outcomes):  # noqa: B007, B020 (for the last)
                pass
        except (errors.RulesChanged, errors.GameFault) as unplayable:
            if isinstance(unplayable, errors.RulesChanged):
                _warn_once(unplayable.version, room_id, unplayable.difference.seq)
            forget(room_id)
            with _lock:
                _refused[room_id] = time.monotonic() + RETRY_SECONDS, unplayable
            raise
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
    latest = _loaded(room_id)
    table = latest if latest.seq <= seq else _checkpoint(room_id, seq)
    if table and table.seq == seq:
        return table
    after = table.seq if table else -1
    for _, table in _replay(table, islice(store.events(room_id, after), max(0, seq - after)), {}):  # noqa: B020
        if table.seq == seq:
            return table
    raise Invalid("no_event", f"There is no event {seq}: the log ends at {(table or latest).seq}.")


def history(room_id: str, after: int = -1) -> Iterator[tuple[Event, Table]]:
    """Each event later than `after`, with the table that it leaves."""
    _loaded(room_id)
    return _replay(at(room_id, after) if after >= 0 else None, store.events(room_id, after), {})


def _loaded(room_id: str) -> Table:
    """No part of a room is shown until all of it has been checked."""
    return cached(room_id) or current(room_id)


def _replay(
    table: Table | None, events: Iterator[Event], outcomes: replaying.Outcomes
) -> Iterator[tuple[Event, Table]]:
    for event, after in replaying.replay(table, events, outcomes):
        if _is_checkpoint(after):
            remember(after)
        yield event, after


@lru_cache(maxsize=10_000)
def _warn_once(version: str, room_id: str, seq: int) -> None:
    message = "Game %s, room %s, event %s: the rules have changed. `toadstool recheck` shows how."
    logger.warning(message, version, room_id, seq, extra={"game": version, "room": room_id, "event": seq})


def _checkpoint(room_id: str, seq: int) -> Table | None:
    for earlier in range(seq - seq % CHECKPOINT_EVERY, 0, -CHECKPOINT_EVERY):
        if table := cached(room_id, earlier):
            return table
    return None


def _is_checkpoint(table: Table) -> bool:
    return table.seq > 0 and table.seq % CHECKPOINT_EVERY == 0
