import sys
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management import BaseCommand, CommandError

from games.kernel.audit import Verdict, verify
from games.kernel.chain import split_lines
from games.rooms import registry

_DRAWS = {
    "none": "",
    "sealed": " Its draws cannot be checked until the room is closed.",
    "checked": " Every draw matches the revealed secret.",
}
_SEALED = (
    " The hashes, times, ids and seats were checked. The deal, the moves, the facts and the draws must wait:"
    " this game keeps secrets, and its end reveals the key."
)


class Command(BaseCommand):
    help = "Audit an exported log, with no server or database. Exits 1 at the first bad line."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a log or a replay page, or - for standard input")
        parser.add_argument("--head", metavar="HASH", help="the hash that the log must end with")

    def handle(self, *args: Any, file: str, head: str | None, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
                verdict = _verify(stream, head if head is None else head.strip().lower())
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        if verdict.missing_rules:
            self.stdout.write(
                f"Not checked: the hashes chain, but the moves need the rules. {verdict.reason}"
            )
            raise SystemExit(2)
        if not verdict.sound:
            self.stdout.write(f"Not sound: line {verdict.line}: {verdict.reason}")
            raise SystemExit(1)
        events = f"{verdict.events:,} event{'s' * (verdict.events != 1)}"
        word, rest = ("Sound so far", _SEALED) if verdict.sealed else ("Sound", _DRAWS[verdict.draws])
        self.stdout.write(f"{word}: {events}, ending at {verdict.head}.{rest}")


def _verify(stream: BinaryIO, head: str | None) -> Verdict:
    chunks = iter(partial(stream.read, 2**16), b"")
    return verify(split_lines(chunks), registry.rulebooks(), head)
