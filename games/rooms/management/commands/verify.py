import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management import BaseCommand, CommandError

from toadstool.kernel.audit import CANNOT_CHECK, Verdict, verify
from toadstool.kernel.chain import split_lines
from toadstool.kernel.receipt_file import MAX_RECEIPT_BYTES, enclosed_receipt, receipt_in
from toadstool.kernel.receipts import Comparison, Finding, Receipt
from toadstool.kernel.refusal import Refusal, Unknown
from toadstool_games.rooms import registry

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
    help = "Audit an exported log and its receipt, with no server or database. Exits 1 at the first bad line."
    requires_system_checks = []

    @registry.every_game()
    def execute(self, *args: Any, **options: Any) -> Any:
        return super().execute(*args, **options)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a log or a replay page, or - for standard input")
        parser.add_argument("--head", metavar="HASH", help="the hash that the log must end with")
        parser.add_argument("--receipt", metavar="FILE", help="a receipt whose head the log must hold")
        parser.add_argument("--key", metavar="HEX", help="the public key that must have signed the receipt")

    def handle(
        self,
        *args: Any,
        file: str,
        head: str | None,
        receipt: str | None = None,
        key: str | None = None,
        **options: Any,
    ) -> None:
        signed = None if receipt is None else _read_receipt(receipt)
        with _opened(file) as stream:
            start = stream.read(MAX_RECEIPT_BYTES)
            with _using_receipt_in(file):
                signed = signed or enclosed_receipt(start)
            if key is not None and signed is None:
                raise CommandError("A log is not signed, but its receipt is. Give --receipt with --key.")
            lines = split_lines(chain([start], iter(partial(stream.read, 2**16), b"")))
            comparison = Comparison(signed, lines) if signed else None
            lines = comparison.lines if comparison else lines
            verdict = verify(lines, registry.rulebooks(), _as_hex(head), registry.referees())
            finding = comparison.finding() if comparison else None

        if finding and (objection := _objection(finding, _as_hex(key))):
            # First, and with no "Sound" after it for a hasty reader or a script to find.
            self.stdout.write(f"Not vouched for: the receipt fails. {objection}")
            if verdict.line:
                self._report(verdict)
            raise SystemExit(1)
        self._report(verdict)
        if finding:
            self.stdout.write(f"The receipt is good. {finding.detail} {_signed_by(finding)}")
            if key is None:
                self.stdout.write("Anyone can make a key: give the server's, from /api/v1/keys, as --key.")
        if not verdict.sound:
            raise SystemExit(2 if verdict.cannot_check else 1)

    def _report(self, verdict: Verdict) -> None:
        if verdict.cannot_check:
            self.stdout.write(f"{CANNOT_CHECK} {verdict.reason}")
        elif not verdict.sound:
            self.stdout.write(f"Not sound: line {verdict.line}: {verdict.reason}")
        else:
            events = f"{verdict.events:,} event{'s' * (verdict.events != 1)}"
            word, rest = ("Sound so far", _SEALED) if verdict.sealed else ("Sound", _DRAWS[verdict.draws])
            self.stdout.write(f"{word}: {events}, ending at {verdict.head}.{rest}")
            self.list_claims(verdict.solved, verdict.trusted)

    def list_claims(self, solved: list[str], trusted: list[str]) -> None:
        for label, claims in ("Solved again", solved), ("Taken on trust", trusted):
            if claims:
                self.stdout.write(f"{label}: {', '.join(claims)}.")


def _objection(finding: Finding, key: str | None) -> str | None:
    if finding.outcome == "bad_signature":
        return finding.detail
    if key not in (None, finding.receipt.key):
        return f"{_signed_by(finding)} That is not the key that you gave."
    return None if finding.outcome == "good" else f"{finding.detail} {_signed_by(finding)}"


def _signed_by(finding: Finding) -> str:
    return f"It is signed by the key {finding.receipt.key}."


def _read_receipt(file: str) -> Receipt:
    with _opened(file) as stream, _using_receipt_in(file):
        return receipt_in(stream.read(MAX_RECEIPT_BYTES + 1))


@contextmanager
def _using_receipt_in(file: str) -> Iterator[None]:
    try:
        yield
    except Unknown as refusal:
        raise CommandError(f"{CANNOT_CHECK} {refusal.detail}", returncode=2) from None
    except Refusal as refusal:
        raise CommandError(f"Cannot use {file} as a receipt. {refusal.detail}") from None


@contextmanager
def _opened(file: str) -> Iterator[BinaryIO]:
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            yield stream
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None


def _as_hex(given: str | None) -> str | None:
    return given and given.strip().lower()
