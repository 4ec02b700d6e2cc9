from pathlib import Path
from typing import Any

from django.core.management import CommandError

from toadstool.kernel.audit import CANNOT_CHECK
from toadstool.kernel.refusal import Refusal, Unknown
from toadstool_games.gatherings import wire
from toadstool_games.gatherings.history.roll import Roll
from toadstool_games.gatherings.reading import verdict
from toadstool_games.rooms.management.commands import verify

_ZIP = b"PK\x03\x04"


class Command(verify.Command):
    help = (
        "Audit a log or a gathering's archive, with no server or database. "
        "Exits 1 at the first fault, and 2 if this installation cannot check it."
    )

    def handle(self, *args: Any, file: str, head: str | None, **options: Any) -> None:
        if not _is_archive(Path(file)):
            return super().handle(*args, file=file, head=head, **options)
        if options.get("receipt") or options.get("key"):
            raise CommandError("A receipt is for one table. Unpack the archive, and give that table's log.")
        try:
            with Path(file).open("rb") as stream:
                totals = verdict.audit(stream)
            roll, found = totals.roll, totals.verdict()
        except Unknown as refusal:
            self.stdout.write(f"{CANNOT_CHECK} {refusal.detail}")
            raise SystemExit(2) from None
        except Refusal as refusal:
            self.stdout.write(f"Not sound: {refusal.detail}")
            raise SystemExit(1) from None
        if head is not None and head.strip().lower() != roll.head:
            self.stdout.write(f"Not sound: the log ends at {roll.head}, which is not the expected head.")
            raise SystemExit(1)
        return self._describe(roll, found)

    def _describe(self, roll: Roll, found: wire.ArchiveVerdict) -> None:
        self.stdout.write(
            f"{'Sound so far' if found.sealed else 'Sound'}: a gathering, ending at {roll.head}. "
            f"Events: {roll.seq + 1:,}. Rounds: {len(roll.rounds)}. Tables: {found.tables:,}."
        )
        if found.sealed:
            self.stdout.write(
                f"Tables that keep their secrets still, and were not replayed: {found.sealed:,}."
            )
        if roll.purged:
            self.stdout.write(f"Tables that staff have purged, and that are not counted: {roll.purged:,}.")
        self.list_claims(found.solved, found.trusted)
        if found.unrecorded:
            rounds = ", ".join(map(str, found.unrecorded))
            self.stdout.write(f"Rounds whose points are not in the log, and were worked out here: {rounds}.")
        if found.rescored:
            rounds = ", ".join(map(str, found.rescored))
            self.stdout.write(
                f"Rounds that the installed games would score otherwise: {rounds}. The log's points stand."
            )
        self.stdout.write("Standings after the rounds that have ended:")
        for each in found.standings:
            self.stdout.write(f"{each.rank:4}. member {each.member}: {each.points:,}")


def _is_archive(path: Path) -> bool:
    """Anything that cannot be read is left to the usual command to complain of. A pipe is not peeked at."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as stream:
            return stream.read(len(_ZIP)) == _ZIP
    except OSError:
        return False
