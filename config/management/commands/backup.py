import os
import signal
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.backup import schema
from config.backup.archive import BackupError
from config.backup.saving import save
from games.rooms.system import startup


class Command(BaseCommand):
    help = "Write the whole database to one file. Safe to run beside a live server."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a new file, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        # Stopped as by `timeout` or systemd, it still removes its unfinished file.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit("The backup was stopped before it was whole."))
        try:
            with startup.explained():
                rooms, events = save(sys.stdout.buffer) if file == "-" else _save_as(Path(file))
                missing = schema.not_installed(schema.applied())
        except BackupError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}. No backup was made.") from None
        report = sys.stderr if file == "-" else sys.stdout
        print(f"Backed up. Rooms: {rooms:,}. Events: {events:,}.", file=report)
        for app in missing:
            self.stderr.write(
                f"{app} is not installed. Its rooms are in the backup, but its own tables are not."
            )


def _save_as(path: Path) -> tuple[int, int]:
    """The file appears only once it is whole, and only its owner can read it: it holds rooms' secrets."""
    if path.exists():
        raise BackupError(f"{path} already exists. Choose a new name.")
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as partial:
            counts = save(partial)
            os.fsync(descriptor)
        Path(name).rename(path)
    finally:
        Path(name).unlink(missing_ok=True)
    _sync(path.parent)
    return counts


def _sync(folder: Path) -> None:
    """Or a power cut could undo the rename."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
