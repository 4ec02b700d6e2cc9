"""Brings a database up to date. Any number of servers may do this at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, InterfaceError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from games.rooms import registry
from games.rooms.system import groups

OLDEST_SQLITE = (3, 33)  # for UPDATE ... FROM

_ADVISORY_LOCK = int.from_bytes(b"toadstl")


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
    with explained():
        if connection.vendor == "sqlite":
            with FileLock(settings.DATA_DIR / "startup.lock"):
                yield
        else:
            # Not from the pool: the lock must last whatever happens to the thread's own connection.
            with _direct_connection() as session:
                session.execute(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
                yield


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
