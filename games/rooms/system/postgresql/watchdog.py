"""Tells a frozen PostgreSQL from a slow query, and ends every wait for a frozen one. TCP cannot tell, since
the kernel still answers for a frozen process, and nor can a timeout that PostgreSQL itself enforces. The
query that it repeats also identifies the running database, for `site.name`."""

import logging
import os
import selectors
import socket
import threading
import time
from contextlib import closing, suppress
from typing import Any
from weakref import WeakKeyDictionary

import psycopg

ASK_SECONDS = 0.5
ANSWER_SECONDS = 3
# Any copy, even of a whole disk, has another oid or is in a server that started at another moment.
_WHICH_DATABASE = b"""SELECT extract(epoch FROM pg_postmaster_start_time()) || '-' || oid
    FROM pg_database WHERE datname = current_database()"""

logger = logging.getLogger("toadstool.database")

_lock = threading.Lock()
# Copies of the sockets in use: the driver may close its own at any moment, and the number be used again.
_in_use: WeakKeyDictionary[object, socket.socket] = WeakKeyDictionary()
_silent = False
_answered = 0.0  # when it last did
_database_id: str | None = None


def start(parameters: dict[str, Any]) -> None:
    threading.Thread(target=_watch, args=[parameters], name="database-watchdog", daemon=True).start()


def require_answers() -> None:
    if _silent:
        raise psycopg.OperationalError("PostgreSQL is not answering")


def is_answering() -> bool:
    return time.monotonic() - _answered < ANSWER_SECONDS


def database_id() -> str | None:
    return _database_id


def guard(user: object, session: psycopg.Connection[Any]) -> None:
    with _lock:
        _in_use[user] = socket.socket(fileno=os.dup(session.fileno()))
        if _silent:
            _cut(_in_use[user])


def forget(user: object) -> None:
    with _lock:
        if line := _in_use.pop(user, None):
            line.close()


def _watch(parameters: dict[str, Any]) -> None:
    global _answered
    while True:
        try:
            with closing(psycopg.connect(**parameters)) as session:
                while _answers(session):
                    _answered = time.monotonic()
                    _note(silent=False)
                    time.sleep(ASK_SECONDS)
            _note(silent=True)
        except psycopg.Error as error:
            # A refusal is an answer, and others will get theirs as promptly.
            _note(silent=isinstance(error, psycopg.errors.ConnectionTimeout))
            time.sleep(ASK_SECONDS)


def _answers(session: psycopg.Connection[Any]) -> bool:
    """Judged by the socket, so that a pause in this process is not blamed on PostgreSQL."""
    global _database_id
    line = session.pgconn
    line.send_query(_WHICH_DATABASE)
    with selectors.DefaultSelector() as selector:
        selector.register(line.socket, selectors.EVENT_READ)
        while True:
            if not line.is_busy():
                if (result := line.get_result()) is None:
                    return True
                if result.ntuples and (value := result.get_value(0, 0)):
                    _database_id = value.decode()
            elif selector.select(ANSWER_SECONDS) or selector.select(0):
                line.consume_input()
            else:
                return False


def _note(*, silent: bool) -> None:
    global _silent
    if silent and not _silent:
        logger.warning("PostgreSQL has not answered for %s s; refusing work until it does", ANSWER_SECONDS)
    with _lock:
        _silent = silent
        if silent:
            for line in _in_use.values():
                _cut(line)


def _cut(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
