"""Brings a database up to date. Any number of servers may do this at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from games.rooms import database, registry

_ADVISORY_LOCK = int.from_bytes(b"toadstl")


def prepare() -> None:
    """Migrate and load the shipped content, printing nothing."""
    try:
        with _one_at_a_time():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            for game in registry.games():
                game.load_content()
    except database.FAILURES as error:
        raise CommandError(f"Cannot use the database: {error}") from error


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "startup.lock"):
            yield
        return
    # Not from the pool: this lock must last whatever happens to the thread's own connection, and a direct
    # connection's error names its cause.
    holder = connections["default"]
    with holder.wrap_database_errors, holder.Database.connect(**holder.get_connection_params()) as session:  # type: ignore[attr-defined]
        session.execute(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
        yield
