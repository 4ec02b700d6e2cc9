import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from toadstool_config.backup.archive import BackupError
from toadstool_config.backup.restoring import broken_chains, broken_gatherings, restore
from toadstool_games.rooms.models import Event, Room
from toadstool_games.rooms.system import startup
from toadstool_games.rooms.writing import projections


class Command(BaseCommand):
    help = "Load a backup into SQLite or PostgreSQL, whichever it came from. Stop the servers first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a backup, or - for standard input")
        parser.add_argument("--replace", action="store_true", help="discard what the database holds now")

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream, startup.exclusive():
                restore(stream, replace=replace)
        except BackupError as error:
            raise CommandError(f"{error} Nothing was changed.") from None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        startup.prepare()
        with startup.explained():
            projections.bring_up_to_date()
            self.stdout.write(
                f"Restored. Rooms: {Room.objects.count():,}. Events: {Event.objects.count():,}."
            )
            damage = [
                f"These {kind}' logs were already damaged: {', '.join(broken)}"
                for kind, broken in (("rooms", broken_chains()), ("gatherings", broken_gatherings()))
                if broken
            ]
            if damage:
                raise CommandError("\n".join(damage))
        self.stdout.write("Every hash is intact.")
