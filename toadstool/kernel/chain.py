"""What can be checked of any log with no rules and no secret: its form, its hashes, its times and its ids."""

import codecs
import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import msgspec

from toadstool.kernel import log
from toadstool.kernel.actions import CLOCK_ACTIONS
from toadstool.kernel.log import Event
from toadstool.kernel.log_file import log_in
from toadstool.kernel.refusal import Refusal, Unknown
from toadstool.kernel.shapes import MAX_DEPTH, MAX_INTEGER, JsonObject, parse_json, read, require_storable
from toadstool.kernel.table import read_opening, require_format

MAX_LINE_BYTES = 2**20
MAX_BLANK_LINES = 1000  # in a row

_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_ALL_BUT_OPENINGS = bytes(set(range(256)) - set(b"[{\n"))
# A fraction, an exponent, as many digits as 2^53 has, and a NUL.
_SIGNS_OF_TROUBLE = (b"0.", b"0e", b"0" * len(str(MAX_INTEGER)), b"\\u0000")

_encode_lines = msgspec.json.Encoder().encode_lines


class Chain:
    """Give it a log's lines in order. It keeps the last event, and the ids that were used."""

    def __init__(self) -> None:
        self._last: Event | None = None
        self._format = ""
        self._used_ids: set[tuple[int, str]] = set()

    def follow(self, line: bytes) -> Event:
        event = next_event(self._last, line, log.FORMATS)
        if self._last is None:
            self._format = read_opening(event).format
        if isinstance(event.sealed, str) != (self._format in log.SEALED_FORMATS):
            formats = " and ".join(log.SEALED_FORMATS)
            raise fault(f"Every event has a sealed part in the formats {formats}, and only there.")
        self._check_id(event)
        self._last = event
        return event

    def _check_id(self, event: Event) -> None:
        _require_id(event, self._format)
        if event.id is not None:
            if (event.seat, event.id) in self._used_ids:
                raise fault(f"Seat {event.seat} has already used the id {event.id}.")
            self._used_ids.add((event.seat, event.id))


def next_event(before: Event | None, line: bytes, formats: Sequence[str] = ()) -> Event:
    """What holds for any of our logs, a gathering's too: each line's form, hash, place and time. Raises
    Unknown if the event has a new field, or if event 0 names a format that is not among `formats`."""
    value = _parse_line(line)
    # This comes first, since another format may have other fields, numbers and hashes.
    if before is None and formats and (opening := _opening_in(value)):
        require_format(opening, formats)
    event = _read_event(value)
    _check_link(before, event)
    if before and log.to_milliseconds(event.at) < log.to_milliseconds(before.at):
        raise fault("The event is dated before the one that it follows.")
    return event


def require_loggable(event: Event, format: str) -> None:
    """What `follow` would ask of the parts of a new event that a game has made."""
    if any(type(fact) is not dict for fact in event.facts):
        raise fault("Each of an event's facts must be one Fact, and not a list, a text or None.")
    if not _are_plainly_loggable([event.action, *event.facts]):
        made = [event.action, event.facts]
        _require_integers(made)
        require_storable(made)
    _require_id(event, format)


def _are_plainly_loggable(parts: Sequence[JsonObject]) -> bool:
    """A quick yes for most events, from their JSON text. No means only that one needs a closer look."""
    text = _encode_lines(parts).translate(_DIGITS_AS_ZEROS)
    # A part is no deeper than the brackets that it opens, and a fact lies two levels down in its event.
    depth_at_most = 2 + max(map(len, text.translate(None, _ALL_BUT_OPENINGS).splitlines()))
    return depth_at_most <= MAX_DEPTH and not any(sign in text for sign in _SIGNS_OF_TROUBLE)


def split_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The lines of a log file read in chunks, as UTF-8. Only LF ends a line: a name may hold U+2028."""
    pending, blanks = b"", 0
    for chunk in log_in(_as_utf8(iter(chunks))):
        *whole, pending = (pending + chunk).split(b"\n")
        for line in whole:
            blanks = 0 if line.removeprefix(codecs.BOM_UTF8).strip() else blanks + 1
            if blanks > MAX_BLANK_LINES:
                raise fault(f"The file is over the limit of {MAX_BLANK_LINES:,} blank lines in a row.")
            yield line
        if len(pending) > MAX_LINE_BYTES:
            break
    yield pending


def _as_utf8(chunks: Iterator[bytes]) -> Iterable[bytes]:
    first = next(chunks, b"")
    whole, encoding = chain([first], chunks), json.detect_encoding(first)
    if encoding.startswith("utf-8"):
        return whole
    return (text.encode() for text in codecs.iterdecode(whole, encoding, "replace"))


def numbered(lines: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, each with its number in the file."""
    for number, line in enumerate(lines, start=1):
        content = line.removeprefix(codecs.BOM_UTF8)
        if len(content) > MAX_LINE_BYTES or content.strip():
            yield number, content


def _check_link(before: Event | None, event: Event) -> None:
    due = before.seq + 1 if before else 0
    if event.seq != due:
        raise fault(f"Event {due} should come next, but this is event {event.seq}.")
    if event.prev != (before.hash if before else None):
        raise fault("`prev` is not the hash of the previous event.")
    if before and event.room != before.room:
        raise fault("The event belongs to another room.")


def _parse_line(line: bytes) -> Any:
    if len(line) > MAX_LINE_BYTES:
        raise fault(f"The line is over the limit of {MAX_LINE_BYTES // 2**20} MiB.")
    return parse_json(line)


def _require_integers(value: Any) -> None:
    if not _integers_only(value):
        raise fault("Numbers in a log are integers below 2^53.")


def _opening_in(value: Any) -> JsonObject | None:
    action = value.get("action") if isinstance(value, dict) else None
    return action if isinstance(action, dict) and "format" in action else None


def _read_event(value: Any) -> Event:
    _require_integers(value)
    try:
        event = read(value, Event, "event")
    except Unknown:
        # A later release would have hashed its new field with the rest.
        whole = log.canonical({name: each for name, each in value.items() if name != "hash"})
        _require_hash(value.get("hash"), hashlib.sha256(whole).hexdigest())
        raise
    _require_hash(event.hash, log.hash_of(event))
    if event.id is not None:
        read(event.id, log.ActionId, "id")
    try:
        log.to_milliseconds(read(event.at, log.Timestamp, "time"))
    except ValueError:
        raise fault(f"There is no such time as {event.at}.") from None
    return event


def _require_id(event: Event, format: str) -> None:
    kind = event.action.get("type")
    if format in log.MATCH_FORMATS and isinstance(kind, str) and kind in CLOCK_ACTIONS:
        if event.id is not None or event.seat != 0:
            raise fault(f"A {kind} is the server's own event, so it has no id, and its seat is 0.")
    elif kind != "close" and (kind in ("create", "join")) != (event.id is None):
        raise fault("Every action has an id, except for create and join, which have none.")


def _require_hash(recorded: object, due: str) -> None:
    if recorded != due:
        raise fault("The hash does not match the event, so one of them was altered.")


def _integers_only(value: Any) -> bool:
    """For decoded JSON. Every move comes here, and `type` is several times as fast as `isinstance`."""
    pending = [value]
    for each in pending:
        kind = type(each)
        if kind is dict:
            pending += each.values()
        elif kind is list:
            pending += each
        elif kind is float or (kind is int and abs(each) > MAX_INTEGER):
            return False
    return True


def fault(reason: str) -> Refusal:
    return Refusal("unsound", reason)
