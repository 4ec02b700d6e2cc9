"""Checks a log from anywhere: its form, its hash chain, its facts and, once revealed, its draws."""

import codecs
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, Literal

import msgspec

from games.kernel import chance, log
from games.kernel.actions import Create, Join
from games.kernel.encoding import encoding_of
from games.kernel.log import Event
from games.kernel.refusal import Refusal
from games.kernel.rules import Close
from games.kernel.shapes import MAX_INTEGER, parse_json, read, to_json
from games.kernel.table import Rulebooks, Table, rerun

MAX_LINE_BYTES = 2**20


class Verdict(msgspec.Struct, frozen=True):
    sound: bool
    events: int  # how many were sound
    head: str | None
    draws: Literal["none", "sealed", "checked"]  # sealed: the room is open, so its secret is not yet known
    line: int | None  # the first bad line, from 1
    reason: str | None


class _Unsound(Exception):
    def __init__(self, line: int, reason: str) -> None:
        self.line = line
        self.reason = reason


class Audit:
    """Feed it a log through `run`, then read its `verdict`. It keeps one table and a few bytes an event."""

    def __init__(self, rulebooks: Rulebooks, expected_head: str | None = None) -> None:
        self._rulebooks = rulebooks
        self._expected_head = expected_head
        self._table: Table | None = None
        self._used_ids: set[tuple[int, str]] = set()
        self._draws = array("q")
        self._draw_lines = array("q")
        self._fault: _Unsound | None = None

    def run(self, lines: Iterable[bytes]) -> Iterator[tuple[Event, Table]]:
        """Yields each sound event with the table after it, and stops at the first fault."""
        last = 1
        try:
            for last, line in _numbered(lines):
                try:
                    event, self._table = self._check(last, line)
                except Refusal as refusal:
                    raise _Unsound(last, refusal.detail) from None
                yield event, self._table
            self._check_end(last)
        except _Unsound as fault:
            self._fault = fault

    @property
    def verdict(self) -> Verdict:
        table, fault = self._table, self._fault
        return Verdict(
            sound=fault is None,
            events=table.seq + 1 if table else 0,
            head=table.head if table else None,
            draws="none" if not self._draws else "checked" if table and table.closed else "sealed",
            line=fault.line if fault else None,
            reason=fault.reason if fault else None,
        )

    def _check(self, number: int, line: bytes) -> tuple[Event, Table]:
        event = _read_event(line)
        self._check_link(event)
        try:
            table, action, facts = rerun(self._table, event, self._rulebooks)
        except Refusal as refusal:
            raise _fault(f"The rules refuse this event: {refusal.detail}") from None
        # Canonical bytes, because Python holds True equal to 1.
        if log.canonical(to_json(action)) != log.canonical(event.action):
            raise _fault("The action holds fields that the rules would not have recorded.")
        if log.canonical([to_json(fact) for fact in facts]) != log.canonical(event.facts):
            raise _fault("The recorded facts are not what the rules give for this action.")
        if table.draws_used != len(self._draws) + len(event.draws):
            raise _fault("The event records draws that the rules did not use.")
        if self._table and table.at < self._table.at:
            raise _fault("The event is dated before the one that it follows.")
        self._check_id(event, named_by_client=not isinstance(action, Create | Join))
        self._draws.extend(event.draws)
        self._draw_lines.extend([number] * len(event.draws))
        if isinstance(action, Close):
            self._check_draws(action.secret, table.opening.commitment)
        return event, table

    def _check_link(self, event: Event) -> None:
        before = self._table
        due = before.seq + 1 if before else 0
        if event.seq != due:
            raise _fault(f"Event {due} should come next, but this is event {event.seq}.")
        if event.prev != (before.head if before else None):
            raise _fault("`prev` is not the hash of the previous event.")
        if before and event.room != before.room:
            raise _fault("The event belongs to another room.")

    def _check_id(self, event: Event, named_by_client: bool) -> None:
        if named_by_client == (event.id is None):
            raise _fault("Every action has an id, except for create and join, which have none.")
        if event.id is not None:
            if (event.seat, event.id) in self._used_ids:
                raise _fault(f"Seat {event.seat} has already used the id {event.id}.")
            self._used_ids.add((event.seat, event.id))

    def _check_draws(self, revealed: str, commitment: str) -> None:
        try:
            secret = bytes.fromhex(revealed)
        except ValueError:
            raise _fault("The revealed secret is not hexadecimal.") from None
        if chance.commitment(secret) != commitment:
            raise _fault("The revealed secret does not match the commitment in event 0.")
        for number, (recorded, line) in enumerate(zip(self._draws, self._draw_lines, strict=True)):
            if chance.draw(secret, number) != recorded:
                raise _Unsound(line, f"Draw {number} is not the one that the revealed secret gives.")

    def _check_end(self, last: int) -> None:
        if self._table is None:
            raise _Unsound(last, "The file holds no events.")
        if self._expected_head not in (None, self._table.head):
            raise _Unsound(last, f"The log ends at {self._table.head}, which is not the expected head.")


def verify(lines: Iterable[bytes], rulebooks: Rulebooks, expected_head: str | None = None) -> Verdict:
    audit = Audit(rulebooks, expected_head)
    for _ in audit.run(lines):
        pass
    return audit.verdict


def split_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The lines of a file read in chunks, as UTF-8. Only LF ends a line: a name may hold U+2028."""
    pending = b""
    for chunk in _as_utf8(iter(chunks)):
        *whole, pending = (pending + chunk).split(b"\n")
        yield from whole
        if len(pending) > MAX_LINE_BYTES:
            break
    yield pending


def _as_utf8(chunks: Iterator[bytes]) -> Iterable[bytes]:
    first = next(chunks, b"")
    whole, encoding = chain([first], chunks), encoding_of(first)
    if encoding == "utf-8":
        return whole
    return (text.encode() for text in codecs.iterdecode(whole, encoding, "replace"))


def _numbered(lines: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(lines, start=1):
        content = line.removeprefix(codecs.BOM_UTF8)
        if len(content) > MAX_LINE_BYTES:
            raise _Unsound(number, f"The line is over the limit of {MAX_LINE_BYTES // 2**20} MiB.")
        if content.strip():
            yield number, content


def _read_event(line: bytes) -> Event:
    value = parse_json(line)
    if not _integers_only(value):
        raise _fault("Numbers in a log are integers below 2^53.")
    event = read(value, Event, "event")
    if log.hash_of(event) != event.hash:
        raise _fault("The hash does not match the event, so one of them was altered.")
    if event.id is not None:
        read(event.id, log.ActionId, "id")
    try:
        log.to_milliseconds(read(event.at, log.Timestamp, "time"))
    except ValueError:
        raise _fault(f"There is no such time as {event.at}.") from None
    return event


def _integers_only(value: Any) -> bool:
    if isinstance(value, dict | list):
        return all(map(_integers_only, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, float) and not (isinstance(value, int) and abs(value) > MAX_INTEGER)


def _fault(reason: str) -> Refusal:
    return Refusal("unsound", reason)
