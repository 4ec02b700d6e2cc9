import signal
import sys
from argparse import ArgumentParser
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError

from toadstool_config.backup import whole_file
from toadstool_config.backup.archive import BackupError
from toadstool_config.backup.saving import save
from toadstool_games.rooms.system import startup


class Command(BaseCommand):
    help = "Write the whole database to one file. Safe to run beside a live server."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a new file, or - for standard output")
        parser.add_argument(
            "--without",
            metavar="APP",
            action="append",
            default=[],
            help="leave out the tables of a game that is no longer installed; its rooms and logs are kept",
        )

    def handle(self, *args: Any, file: str, without: list[str], **options: Any) -> None:
        # If `timeout` or systemd stops it, it says so and removes the partial file.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit("The backup was stopped before it was whole."))
        try:
            with startup.explained(), _destination(file) as stream:
                rooms, events = save(stream, without)
        except BackupError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}. No backup was made.") from None
        report = sys.stderr if file == "-" else sys.stdout
        print(f"Backed up. Rooms: {rooms:,}. Events: {events:,}.", file=report)


def _destination(file: str) -> AbstractContextManager[IO[bytes]]:
    if file == "-":
        return nullcontext(sys.stdout.buffer)
    if Path(file).exists():
        raise BackupError(f"{file} already exists. Choose a new name.")
    return whole_file.create(Path(file))
