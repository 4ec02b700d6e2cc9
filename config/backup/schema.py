"""The tables as a given set of migrations left them, which may be older than this release's models."""

from collections.abc import Collection

from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from toadstool_config.backup.archive import BackupError

Migration = tuple[str, str]


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def not_installed(migrations: Collection[Migration]) -> list[str]:
    """The apps, such as a game's that was uninstalled, which these migrations made tables for."""
    return sorted({app for app, _ in migrations} - {app.label for app in apps.get_app_configs()})


def models_by_table(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    if missing := not_installed(migrations):
        raise BackupError(
            f"The data has tables of {', '.join(missing)}, which is not installed. "
            "Install it, or use the release that wrote the data."
        )
    loader = MigrationLoader(None)
    if unknown := set(migrations) - set(loader.graph.nodes):
        name = ".".join(min(unknown))
        raise BackupError(f"This release lacks the migration {name}. Use the release that wrote the data.")
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}
