from toadstool.kernel.refusal import Refusal
from toadstool_games.gatherings.models import Gathering
from toadstool_games.gatherings.writing import ledger
from toadstool_games.rooms.management.commands import rebuild


class Command(rebuild.Command):
    def rebuild(self) -> int:
        failed_rooms, failed = super().rebuild(), 0
        ids = list(Gathering.objects.values_list("id", flat=True))
        for gathering_id in ids:
            try:
                ledger.rebuild(gathering_id)
            except Refusal as refusal:
                failed += 1
                self.stderr.write(f"Gathering {gathering_id} cannot be replayed: {refusal.detail}")
        if ids:
            self.stdout.write(f"Rebuilt {len(ids) - failed:,} of {len(ids):,} gatherings.")
        return failed_rooms + failed
