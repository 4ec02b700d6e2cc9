"""Brings a database up to date. Any number of servers may do this at once."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, InterfaceError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

from toadstool_games.rooms import registry
from toadstool_games.rooms.system import groups
from toadstool_games.rooms.system.postgresql import terms

OLDEST_SQLITE = (3, 33)  # for UPDATE ... FROM

_ADVISORY_LOCK = int.from_bytes(b"toadstl")
_RETRY_SECONDS = 0.1

logger = logging.getLogger("toadstool.startup")


def prepare() -> None:
    """Migrate and load the shipped content, printing nothing."""
    with exclusive():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        for game in registry.games():
            game.load_content()
        groups.ship()


@contextmanager
def explained() -> Iterator[None]:
    """Gives a command's user the database's complaint in place of a traceback."""
    if connection.vendor == "sqlite":
        _require_recent_sqlite()
    try:
        if connection.vendor == "postgresql":
            # The pool would only say that it timed out.
            with _direct_connection():
                pass
        yield
    except (DatabaseError, InterfaceError) as error:
        where = f" at {connection.settings_dict['NAME']}" if connection.vendor == "sqlite" else ""
        raise CommandError(f"Cannot use the database{where}: {error}") from error


@contextmanager
def exclusive() -> Iterator[None]:
    """One process at a time may change the schema."""
    lock = _file_lock if connection.vendor == "sqlite" else _advisory_lock
    with explained(), lock() as try_lock:
        _wait_for(try_lock)
        yield


def _wait_for(try_lock: Callable[[], bool]) -> None:
    if try_lock():
        return
    holder = "Another server or command has the start-up lock, as it migrates or restores this database"
    logger.info("%s. Waiting up to %s s.", holder, settings.STARTUP_WAIT)
    deadline = time.monotonic() + settings.STARTUP_WAIT
    while not try_lock():
        if time.monotonic() > deadline:
            raise CommandError(
                f"{holder}. Gave up after {settings.STARTUP_WAIT} s. "
                "Stop it if it is hung, or raise TOADSTOOL_STARTUP_WAIT."
            )
        time.sleep(_RETRY_SECONDS)


@contextmanager
def _file_lock() -> Iterator[Callable[[], bool]]:
    with ExitStack() as held:

        def try_lock() -> bool:
            try:
                held.enter_context(FileLock(settings.DATA_DIR / "startup.lock", blocking=False))
            except Timeout:
                return False
            return True

        yield try_lock


@contextmanager
def _advisory_lock() -> Iterator[Callable[[], bool]]:
    """Not from the pool: the lock must last whatever happens to the thread's own connection."""
    with _direct_connection() as session:

        def try_lock() -> bool:
            session.execute(terms.COMMAND.sql(flushes=True, server_version=session.info.server_version))
            (taken,) = session.execute(f"SELECT pg_try_advisory_xact_lock({_ADVISORY_LOCK})").fetchone()
            if not taken:
                session.rollback()  # or those who wait could use up PgBouncer's connections
            return bool(taken)

        yield try_lock


@contextmanager
def _direct_connection() -> Iterator[Any]:
    driver = connection.Database  # type: ignore[attr-defined]
    with connection.wrap_database_errors, driver.connect(**connection.get_connection_params()) as session:
        yield session


def _require_recent_sqlite() -> None:
    found = connection.get_database_version()
    if found < OLDEST_SQLITE:
        has, needs = (".".join(map(str, version)) for version in (found, OLDEST_SQLITE))
        raise CommandError(
            f"This Python has SQLite {has}, and Toadstool needs {needs} or later. "
            "Use a Python with a newer one, or set DATABASE_URL to use PostgreSQL."
        )
