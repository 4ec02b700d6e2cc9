from typing import Any

from django.core.management import BaseCommand, CommandError

from games.kernel.refusal import Refusal
from games.rooms import registry
from games.rooms.errors import NotInstalled
from games.rooms.models import Room
from games.rooms.system import startup
from games.rooms.writing import projections


class Command(BaseCommand):
    help = "Rebuild every derived table from the event log. Safe to run beside a live server."

    def handle(self, *args: Any, **options: Any) -> None:
        startup.prepare()
        if self.rebuild():
            raise CommandError("Some rooms were left as they were.")

    def rebuild(self) -> int:
        """Returns the number of failures."""
        room_ids = list(Room.objects.values_list("id", flat=True))
        failed = skipped = 0
        for room_id in room_ids:
            try:
                projections.rebuild(room_id)
            except NotInstalled as refusal:
                skipped += 1
                self.stdout.write(f"Room {room_id} was left as it is. {refusal.detail}")
            except Refusal as refusal:
                failed += 1
                self.stderr.write(f"Room {room_id} cannot be replayed: {refusal.detail}")
        for game in registry.games():
            game.finish_rebuild()
        self.stdout.write(f"Rebuilt {len(room_ids) - failed - skipped:,} of {len(room_ids):,} rooms.")
        return failed
