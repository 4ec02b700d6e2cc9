"""The in-process tests' database."""

import threading

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from toadstool_games.gatherings import append_only as entries
from toadstool_games.rooms import append_only, registry
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.system.database import marks, query

KEPT_TABLES = {"django_migrations", "django_content_type", "auth_permission"}

_shipped_rows = {}
_test_threads_connections = {}


@receiver(connection_created)
def _note_connection(connection, **_):
    # The server names its own threads, and must return their connections itself.
    if threading.current_thread().name.startswith(("ThreadPoolExecutor", "Thread-")):
        _test_threads_connections[threading.current_thread()] = connection


def return_connections():
    """Django's test client keeps its thread's connection, which PostgreSQL's pool would lose for good."""
    for thread in [each for each in list(_test_threads_connections) if not each.is_alive()]:
        left_open = _test_threads_connections.pop(thread)
        left_open.inc_thread_sharing()
        left_open.close()


@transaction.atomic
def load_content():
    """Loading takes longer than most tests do, so it is done once, and later calls copy the rows."""
    if not _shipped_rows:
        for game in registry.games():
            game.load_content()
        _shipped_rows.update({table: query(f'SELECT * FROM "{table}"') for table in _used_tables()})
        return
    filled = {table: rows for table, rows in _shipped_rows.items() if rows}
    with connection.cursor() as cursor:
        for table, rows in filled.items():
            cursor.executemany(f'INSERT INTO "{table}" VALUES ({marks(len(rows[0]))})', rows)
    models = [model for model in apps.get_models(include_auto_created=True) if model._meta.db_table in filled]
    for statement in connection.ops.sequence_reset_sql(no_style(), models):
        query(statement)


def empty():
    with transaction.atomic():
        append_only.remove(connection)
        entries.remove(connection)
        flush = connection.ops.sql_flush(no_style(), _used_tables(), reset_sequences=True)
        connection.ops.execute_sql_flush(flush)
        append_only.install(connection)
        entries.install(connection)
    tables.forget()


def start_afresh():
    empty()
    load_content()


def _used_tables():
    return sorted(set(connection.introspection.table_names()) - KEPT_TABLES)
