from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import registry
from toadstool_games.rooms.errors import NotInstalled
from toadstool_games.rooms.models import Room
from toadstool_games.rooms.system import startup
from toadstool_games.rooms.writing import projections


class Command(BaseCommand):
    help = "Rebuild every derived table from the event log. Safe to run beside a live server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--accept-edits",
            metavar="GAME",
            help="keep an edit to this game that changes stored states or endings, but nothing in their logs",
        )

    def handle(self, *args: Any, accept_edits: str | None = None, **options: Any) -> None:
        self._edited_game = accept_edits
        startup.prepare()
        with registry.every_game():
            failures = self.rebuild()
        if failures:
            raise CommandError("Some rooms were left as they were.")

    def rebuild(self) -> int:
        """Returns the number of failures."""
        rooms = list(Room.objects.values_list("id", "game"))
        failed = skipped = 0
        for room_id, game_name in rooms:
            try:
                projections.rebuild(room_id, accept_edits=game_name == self._edited_game)
            except NotInstalled as refusal:
                skipped += 1
                self.stdout.write(f"Room {room_id} was left as it is. {refusal.detail}")
            except Refusal as refusal:
                failed += 1
                self.stderr.write(f"Room {room_id} cannot be replayed: {refusal.detail}")
        for game in registry.games():
            game.finish_rebuild()
        self.stdout.write(f"Rebuilt {len(rooms) - failed - skipped:,} of {len(rooms):,} rooms.")
        return failed
