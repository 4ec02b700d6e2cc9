"""The log format: one hash-chained event a line."""

import hashlib
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

import msgspec
import rfc8785

from toadstool.kernel.chance import DRAW_BYTES
from toadstool.kernel.shapes import JsonObject, Natural

LOG_FORMAT = "toadstool-log/1"
SEALED_LOG_FORMAT = "toadstool-log/2"
# The same two for GameRules, whose logs also hold the kernel's `begin`, `time_up` and `time_back`.
MATCH_LOG_FORMAT = "toadstool-log/3"
SEALED_MATCH_LOG_FORMAT = "toadstool-log/4"
FORMATS = (LOG_FORMAT, SEALED_LOG_FORMAT, MATCH_LOG_FORMAT, SEALED_MATCH_LOG_FORMAT)
SEALED_FORMATS = (SEALED_LOG_FORMAT, SEALED_MATCH_LOG_FORMAT)
MATCH_FORMATS = (MATCH_LOG_FORMAT, SEALED_MATCH_LOG_FORMAT)

ActionId = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{1,64}$(?!\n)")]
Hash = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}$", max_length=64)]
Timestamp = Annotated[str, msgspec.Meta(pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?Z$")]
Draw = Annotated[int, msgspec.Meta(ge=0, lt=256**DRAW_BYTES)]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


class Event(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One line of a log. The audit checks the form of its strings, so that a replay need not."""

    room: str
    seq: Natural
    at: str
    seat: Natural
    id: str | None  # null for what no client sends: `create`, `join`, the clock's events and a final `close`
    action: JsonObject
    draws: list[Draw]
    facts: list[JsonObject]
    prev: str | None
    hash: str
    sealed: str | msgspec.UnsetType = msgspec.UNSET  # in every event of a room that seals, and in no other


def canonical(value: Any) -> bytes:
    """RFC 8785 JSON of a value whose numbers are all integers."""
    encoded = msgspec.json.encode(value, order="sorted")
    # msgspec agrees with the RFC, many times faster, except in how it orders keys beyond U+FFFF.
    return encoded if encoded.isascii() else rfc8785.dumps(msgspec.json.decode(encoded))


def hash_of(event: Event) -> str:
    return hashlib.sha256(canonical_event(event)).hexdigest()


def canonical_event(event: Event) -> bytes:
    """Without its hash."""
    return canonical(msgspec.structs.replace(event, hash=msgspec.UNSET))


def hashed(event: Event) -> Event:
    return msgspec.structs.replace(event, hash=hash_of(event))


def to_line(event: Event) -> str:
    return msgspec.json.encode(event).decode()


def from_line(line: str) -> Event:
    """Read a line that this server wrote. A stranger's lines go through the audit instead."""
    return _DECODER.decode(line)


def to_timestamp(milliseconds: int) -> str:
    moment = _EPOCH + milliseconds * _MILLISECOND
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def to_milliseconds(timestamp: str) -> int:
    return (datetime.fromisoformat(timestamp) - _EPOCH) // _MILLISECOND


_DECODER = msgspec.json.Decoder(Event)
