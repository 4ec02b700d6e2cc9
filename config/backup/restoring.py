"""Rebuilds a database from a backup, in one transaction: a failure leaves it as it was."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import IO, Any

import msgspec
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Field, Model

from toadstool.kernel import log
from toadstool.kernel.refusal import Refusal
from toadstool_config.backup import archive, schema
from toadstool_config.backup.archive import BackupError, Heading, Row
from toadstool_games.gatherings.models import Entry
from toadstool_games.rooms import append_only, registry
from toadstool_games.rooms.logs import signing
from toadstool_games.rooms.models import Event
from toadstool_games.rooms.system import database

BATCH = 1000

_Link = tuple[str, str, str | None]  # whose log, a line of it, and the hash stored beside it, if one is


def restore(file: IO[bytes], *, replace: bool) -> None:
    header, body = archive.read(file)
    # SQLite can change its schema in a transaction only while foreign keys are unchecked.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if schema.applied() and not replace:
            raise BackupError("This database is not empty. Add --replace to discard what it holds.")
        keys = signing.stored_keys()
        try:
            _load(header.migrations, body)
        except Exception:
            # Damage can look like any other fault. Only the checksum at the file's end tells them apart.
            deque(body, maxlen=0)
            raise
        _migrate_onwards()
        signing.keep(keys)
        _tell_games()


@transaction.atomic  # so that rows are fetched a few at a time
def broken_chains() -> list[str]:
    """The rooms whose stored events do not hash and link as they should."""
    rows = Event.objects.order_by("room_id", "seq").values_list("room_id", "line", "hash")
    return _broken(rows.iterator())


@transaction.atomic  # so that rows are fetched a few at a time
def broken_gatherings() -> list[str]:
    rows = Entry.objects.order_by("gathering_id", "seq").values_list("gathering_id", "line")
    return _broken((gathering, line, None) for gathering, line in rows.iterator())


def _broken(rows: Iterable[_Link]) -> list[str]:
    return [owner for owner, links in groupby(rows, itemgetter(0)) if not _is_intact(links)]


def _is_intact(links: Iterable[_Link]) -> bool:
    previous = None
    for _, line, stored_hash in links:
        try:
            event = log.from_line(line)
            if (
                event.prev != previous
                or log.hash_of(event) != event.hash
                or stored_hash not in (None, event.hash)
            ):
                return False
        except (ValueError, msgspec.DecodeError):
            return False
        previous = event.hash
    return True


def _load(migrations: list[schema.Migration], body: Iterator[Heading | Row]) -> None:
    models = schema.models_by_table(migrations)
    _drop_tables()
    _migrate_to(migrations)
    try:
        for heading, rows in _batches(body):
            _insert(models[heading.table], heading.columns, rows)
        connection.check_constraints()
    except (DataError, IntegrityError, ValidationError, LookupError, ValueError) as error:
        raise BackupError(f"The backup's rows do not fit this database: {error}") from None
    for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
        database.query(statement)


def _drop_tables() -> None:
    """Only our own, as the database may hold others."""
    tables = schema.models_by_table(schema.applied())
    if Event._meta.db_table in tables:
        append_only.remove(connection)
    cascade = "CASCADE" if connection.vendor == "postgresql" else ""
    for table in [*tables, "django_migrations"]:
        database.query(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} {cascade}")


def _migrate_to(migrations: list[schema.Migration]) -> None:
    executor = MigrationExecutor(connection)
    whole_plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in whole_plan if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(migrations, plan)
    if connection.vendor == "postgresql":
        # Migrations leave some foreign keys immediate for the rest of their transaction.
        database.query("SET CONSTRAINTS ALL DEFERRED")


def _migrate_onwards() -> None:
    if connection.vendor == "postgresql":
        # It cannot alter a table while checks of its rows are pending.
        database.query("SET CONSTRAINTS ALL IMMEDIATE")
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _tell_games() -> None:
    for game in registry.installed():
        try:
            game.after_restore()
        except Refusal as refusal:
            raise BackupError(f"{game.title} could not finish the restore. {refusal.detail}") from None


def _batches(body: Iterator[Heading | Row]) -> Iterator[tuple[Heading, list[Row]]]:
    heading = Heading("", [])
    rows: list[Row] = []
    for line in body:
        if rows and (isinstance(line, Heading) or len(rows) == BATCH):
            yield heading, rows
            rows = []
        if isinstance(line, Heading):
            heading = line
        else:
            rows.append(line)
    if rows:
        yield heading, rows


def _insert(model: type[Model], columns: list[str], rows: list[Row]) -> None:
    """Plain SQL, because the ORM would stamp new creation times and cannot insert a child table alone."""
    by_column = {field.column: field for field in model._meta.local_concrete_fields}
    fields = [by_column[column] for column in columns]
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {target} VALUES ({database.marks(len(columns))})",
            [[_stored(field, value) for field, value in zip(fields, row, strict=True)] for row in rows],
        )


def _stored(field: "Field[Any, Any]", value: Any) -> Any:
    return field.get_db_prep_save(field.to_python(value), connection)
