"""The in-process tests' database."""

from django.core.management.color import no_style
from django.db import connection, transaction

from games.gatherings import append_only as entries
from games.rooms import append_only, registry
from games.rooms.logs import tables

KEPT_TABLES = {"django_migrations", "django_content_type", "auth_permission"}


def load_content():
    for game in registry.games():
        game.load_content()


def empty():
    with transaction.atomic():
        append_only.remove(connection)
        entries.remove(connection)
        used = sorted(set(connection.introspection.table_names()) - KEPT_TABLES)
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), used, reset_sequences=True))
        append_only.install(connection)
        entries.install(connection)
    tables.forget()


def start_afresh():
    empty()
    load_content()
