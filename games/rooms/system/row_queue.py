"""Requests that want the same row queue here, with no connection, so a held row cannot use up the pool."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from django.db import connection, transaction

from toadstool_games.rooms import errors
from toadstool_games.rooms.system import database

PATIENCE_SECONDS = 30

_lock = threading.Lock()
_turns: "WeakValueDictionary[str, threading.RLock]" = WeakValueDictionary()


@contextmanager
def take(key: str) -> Iterator[None]:
    if connection.in_atomic_block:  # whoever has the turn may be waiting for this very transaction
        yield
        return
    with _lock:
        turn = _turns.setdefault(key, threading.RLock())
    database.release()
    if not turn.acquire(timeout=PATIENCE_SECONDS):
        raise errors.held_up()
    try:
        yield
    finally:
        turn.release()


@contextmanager
def atomic(key: str) -> Iterator[None]:
    """A transaction that will lock the room, gathering or other thing that `key` names."""
    with take(key), transaction.atomic():
        yield
