"""An in-process queue for requests that will lock the same row. They wait without a database connection, so
one locked row cannot use up the connection pool."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from django.db import connection, transaction

from toadstool_games.rooms import errors
from toadstool_games.rooms.system import database

PATIENCE_SECONDS = 30

_lock = threading.Lock()
_row_locks: "WeakValueDictionary[str, threading.RLock]" = WeakValueDictionary()


@contextmanager
def take(key: str) -> Iterator[None]:
    if connection.in_atomic_block:  # whoever holds the row may be waiting for this very transaction
        yield
        return
    with _lock:
        row_lock = _row_locks.setdefault(key, threading.RLock())
    database.release()
    if not row_lock.acquire(timeout=PATIENCE_SECONDS):
        raise errors.held_up()
    try:
        yield
    finally:
        row_lock.release()


@contextmanager
def atomic(key: str) -> Iterator[None]:
    """A transaction that will lock the room, gathering or other thing that `key` names."""
    with take(key), transaction.atomic():
        yield
