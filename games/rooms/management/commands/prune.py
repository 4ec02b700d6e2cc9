from argparse import ArgumentTypeError
from contextlib import ExitStack
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils import timezone

from toadstool_games.rooms.moderation import pruning
from toadstool_games.rooms.system import startup
from toadstool_games.rooms.writing import projections

MAX_DAYS = 36_500

# In the order of removal: a room or a guest takes chat along, which would then go uncounted.
KINDS = {
    "chat": (pruning.CHAT, "chat older than"),
    "rooms": (pruning.ROOMS, "rooms where nobody moved, idle for"),
    "guests": (pruning.GUESTS, "guests not seen for"),
}


def days(given: str) -> int:
    if not (given.isascii() and given.isdecimal() and len(given) < 10 and 1 <= int(given) <= MAX_DAYS):
        raise ArgumentTypeError(f"an age is a whole number of days, from 1 to {MAX_DAYS:,}")
    return int(given)


class Command(BaseCommand):
    help = "Remove idle guests, rooms where nobody moved, and old chat. Safe to run beside a live server."

    def add_arguments(self, parser: CommandParser) -> None:
        for kind, (_, words) in KINDS.items():
            parser.add_argument(f"--{kind}", type=days, metavar="DAYS", help=f"Remove {words} DAYS days.")
        parser.add_argument("--dry-run", action="store_true", help="Count them, and remove nothing.")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        ages = {kind: options[kind] for kind in KINDS if options[kind]}
        if not ages:
            self.stdout.write("Nothing was removed. Give an age in days to --guests, --rooms or --chat.")
            return
        startup.prepare()
        with startup.explained(), ExitStack() as files:
            projections.bring_up_to_date()
            # All are chosen before any goes, so a real run removes no more than a dry run counts.
            cutoffs = {kind: timezone.now() - timedelta(days=age) for kind, age in ages.items()}
            found = {
                kind: files.enter_context(pruning.chosen(KINDS[kind][0], cutoffs[kind])) for kind in ages
            }
            for kind, (count, ids) in found.items():
                clutter, words = KINDS[kind]
                what = f"{words.capitalize()} {ages[kind]:,} day{'s' * (ages[kind] > 1)}"
                self.stdout.write(f"{what}: {count:,} found", ending="")
                self.stdout.flush()
                self.stdout.write(
                    "." if dry_run else f", {pruning.remove(clutter, cutoffs[kind], ids):,} removed."
                )
        if dry_run:
            self.stdout.write("This was a dry run, and nothing was removed.")
