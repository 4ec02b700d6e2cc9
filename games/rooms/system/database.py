"""Using the database from threads and coroutines, and coping when it goes away."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from django.db import InterfaceError, InternalError, OperationalError, connection
from psycopg.adapt import Transformer
from psycopg.errors import LockNotAvailable

from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.system.postgresql import terms, watchdog

P = ParamSpec("P")
T = TypeVar("T")

# Down, full or read-only, as opposed to a fault in our own SQL.
FAILURES = (OperationalError, InterfaceError, InternalError)

logger = logging.getLogger("toadstool.database")
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="read")


def start_serving() -> None:
    """Puts a time limit on every wait for the database, now that players are waiting for replies."""
    if connection.vendor == "postgresql":
        terms.set_for_process(terms.SERVER)
        watchdog.start(connection.get_connection_params())


def query(sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Plain SQL, for the write path: building a queryset would cost more than the rules do."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(_with_literals(sql, parameters, cursor.connection))
        else:
            cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []


def _with_literals(sql: str, parameters: Sequence[Any], session: Any) -> str:
    """What psycopg would send. It would first search the statement for placeholders, and for one with more
    than 50 it does that every time, which takes longer than the quoting."""
    quote = Transformer(session).as_literal
    literals = tuple([b"NULL" if each is None else quote(each) for each in parameters])
    return (sql.encode() % literals).decode()


def marks(count: int) -> str:
    return ", ".join(["%s"] * count)


def values(rows: Sequence[Sequence[Any]]) -> tuple[str, list[Any]]:
    """A VALUES clause and its parameters."""
    row = f"({marks(len(rows[0]))})"
    return "VALUES " + ", ".join([row] * len(rows)), [value for each in rows for value in each]


def ping() -> None:
    query("SELECT 1")


def release() -> None:
    """Give this thread's connection back to the pool. Call it before waiting on anything else."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


def is_lock_timeout(error: Exception) -> bool:
    return isinstance(error.__cause__, LockNotAvailable)


def unavailable(error: Exception) -> Unavailable:
    """Log a failure, drop the connections that it may have broken, and give the refusal to send."""
    logger.warning("The database failed: %s", error)
    broken = connection.connection is not None and not connection.is_usable()
    if not connection.in_atomic_block:
        connection.close()
    if broken and (pool := getattr(connection, "pool", None)):
        pool.drain()
    return Unavailable("unavailable", "The server cannot use its database just now. Try again in a moment.")


def guarded(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call `function` on a thread that no request cleans up after."""
    try:
        return function(*args, **kwargs)
    except FAILURES as error:
        raise unavailable(error) from error
    finally:
        release()


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.wrap_future(_threads.submit(lambda: guarded(function, *args, **kwargs)))
