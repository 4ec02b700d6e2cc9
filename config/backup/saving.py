"""Copies every table as it stood at one moment, without holding up a running server."""

from collections.abc import Collection, Generator, Iterator
from contextlib import closing, contextmanager
from typing import IO

from django.db import connection, transaction
from django.db.models import Model

from toadstool_config.backup import archive, schema
from toadstool_config.backup.archive import BackupError, Header, Heading, Row


def save(file: IO[bytes], without: Collection[str]) -> tuple[int, int]:
    """Returns the number of rooms and of events. `without` names uninstalled apps that may be left out."""
    with _snapshot():
        migrations = _migrations_to_save(without)
        models = schema.models_by_table(migrations)
        if "rooms_event" not in models:
            raise BackupError("There is nothing to back up here. Check DATABASE_URL or TOADSTOOL_DATA_DIR.")
        with closing(_contents(models)) as contents:  # or a failed write leaves a cursor open
            archive.write(file, Header(archive.FORMAT, migrations), contents)
        return models["rooms_room"]._base_manager.count(), models["rooms_event"]._base_manager.count()


def _migrations_to_save(without: Collection[str]) -> list[schema.Migration]:
    """Only an app's own migrations can say how to read its tables, and how to make them again."""
    applied = schema.applied()
    missing = schema.not_installed(applied)
    if forgotten := [app for app in missing if app not in without]:
        raise BackupError(
            f"The database has tables of {', '.join(forgotten)}, which is not installed, so they cannot be "
            "saved. No backup was made. Install it again, or if it is gone for good, add "
            f"{' '.join(f'--without {app}' for app in forgotten)} to keep only its rooms and logs."
        )
    return [(app, name) for app, name in applied if app not in missing]


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # The usual IMMEDIATE would take the write lock.
            connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
        with transaction.atomic():
            if connection.vendor == "postgresql":
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def _contents(models: dict[str, type[Model]]) -> Generator[Heading | Row]:
    for table, model in sorted(models.items()):
        fields = model._meta.local_concrete_fields
        yield Heading(table, [str(field.column) for field in fields])
        yield from model._base_manager.order_by().values_list(*(field.attname for field in fields)).iterator()
