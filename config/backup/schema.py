"""The tables as a given set of migrations left them, which may be older than this release's models."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from config.backup.archive import BackupError

Migration = tuple[str, str]


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def models_by_table(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    loader = MigrationLoader(None)
    if unknown := set(migrations) - set(loader.graph.nodes):
        name = ".".join(min(unknown))
        raise BackupError(f"This release lacks the migration {name}. Use the release that wrote the data.")
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}
