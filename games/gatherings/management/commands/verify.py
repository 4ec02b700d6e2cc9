from pathlib import Path
from typing import Any

from django.core.management import CommandError

from games.gatherings.history import archive, standings
from games.gatherings.history.standings import Points
from games.gatherings.reading import tables
from games.kernel.refusal import Refusal
from games.rooms import registry
from games.rooms.management.commands import verify

_ZIP = b"PK\x03\x04"


class Command(verify.Command):
    help = "Audit a log or a gathering's archive, with no server or database. Exits 1 at the first fault."

    def handle(self, *args: Any, file: str, head: str | None, **options: Any) -> None:
        if not _is_archive(Path(file)):
            return super().handle(*args, file=file, head=head, **options)
        if options.get("receipt") or options.get("key"):
            raise CommandError("A receipt is for one table. Unpack the archive, and give that table's log.")
        try:
            with Path(file).open("rb") as stream:
                found = archive.audit(stream, registry.rulebooks(), registry.referees(), tables.score)
        except Refusal as refusal:
            lacks_rules = refusal.code == "unknown_rules"
            self.stdout.write(f"{'Not checked' if lacks_rules else 'Not sound'}: {refusal.detail}")
            raise SystemExit(2 if lacks_rules else 1) from None
        if head is not None and head.strip().lower() != found.roll.head:
            self.stdout.write(
                f"Not sound: the log ends at {found.roll.head}, which is not the expected head."
            )
            raise SystemExit(1)
        return self._describe(found)

    def _describe(self, found: archive.Findings[Points]) -> None:
        roll = found.roll
        self.stdout.write(
            f"{'Sound so far' if found.sealed else 'Sound'}: a gathering, ending at {roll.head}. "
            f"Events: {roll.seq + 1:,}. Rounds: {len(roll.rounds)}. Tables: {found.tables:,}."
        )
        if found.sealed:
            self.stdout.write(f"Tables that keep their secrets still, and are not counted: {found.sealed:,}.")
        if roll.purged:
            self.stdout.write(f"Tables that staff have purged, and that are not counted: {roll.purged:,}.")
        self.list_claims(found.solved, found.trusted)
        self.stdout.write("Standings after the rounds that have ended:")
        for each in standings.from_tables(roll, found.counted):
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
