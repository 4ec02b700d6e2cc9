"""The frames that wait for a client's next poll, and which of them are news to it."""

import hashlib
from typing import NamedTuple

import msgspec

from toadstool_games.rooms.live.hub import hub
from toadstool_games.rooms.sockets.cursor import UNKNOWN_SEAT, Cursor

FULL_BYTES = 256 * 2**10

# Each of these frames replaces the last of its kind, so only the latest is kept.
_KINDS = {
    "details": "d",
    "presence": "p",
    "chat": "c",
    "poll": "v",
    "lobby": "l",
    "place": "g",
    "gathering": "g",
}


class _Position(msgspec.Struct):
    seq: int = 0
    seat: int | None = None


class _Outline(msgspec.Struct):
    """The few fields of a frame that say where it leaves a client."""

    type: str
    event: _Position = msgspec.field(default_factory=_Position)
    room: _Position = msgspec.field(default_factory=_Position)
    seat: int | None = None


class _Frame(NamedTuple):
    outline: _Outline
    text: bytes


_outline = msgspec.json.Decoder(_Outline).decode


class Backlog:
    def __init__(self) -> None:
        self._queue: list[_Frame] = []
        self._size = 0
        self._latest: dict[str, tuple[bytes, _Frame]] = {}

    @property
    def is_full(self) -> bool:
        return self._size >= FULL_BYTES

    @property
    def ends_in_refusal(self) -> bool:
        return bool(self._queue) and self._queue[-1].outline.type == "refused"

    def add(self, text: bytes) -> None:
        frame = _Frame(_outline(text), text)
        if kind := _KINDS.get(frame.outline.type):
            # Every lobby frame has the same text.
            content = hub.lobby_version if frame.outline.type == "lobby" else text
            self._latest[kind] = hashlib.sha256(content).digest()[:8], frame
        elif frame.outline.type != "heartbeat":  # each reply gets a fresh one
            self._queue.append(frame)
            self._size += len(text)

    def skip_to(self, cursor: Cursor) -> None:
        """Another worker has answered meanwhile, and has sent the same reactions and a later view."""
        self._queue = [
            frame
            for frame in self._queue
            if frame.outline.type != "reactions"
            and (frame.outline.type != "room" or frame.outline.room.seq >= cursor.seq)
        ]

    def take_queued(self, cursor: Cursor) -> list[bytes]:
        """The events, and other frames that come once each, which the client lacks. It moves the cursor."""
        queue, self._queue, self._size = self._queue, [], 0
        return [frame.text for frame in queue if _advance(cursor, frame.outline)]

    def take_changed(self, cursor: Cursor) -> list[bytes]:
        """The latest frame of each kind, unless the client has it. It moves the cursor."""
        changed = []
        for kind, (digest, frame) in self._latest.items():
            if cursor.told.get(kind) != digest:
                cursor.told[kind] = digest
                changed.append(frame.text)
                if frame.outline.type == "details" and frame.outline.seat != cursor.seat:
                    cursor.seat = UNKNOWN_SEAT
        return changed


def _advance(cursor: Cursor, frame: _Outline) -> bool:
    """Whether the frame is news."""
    if frame.type == "event":
        is_news = frame.event.seq > cursor.seq
        cursor.seq = max(cursor.seq, frame.event.seq)
        return is_news
    if frame.type == "room":
        is_news = (frame.room.seq, frame.room.seat) != (cursor.seq, cursor.seat)
        cursor.seq, cursor.seat = frame.room.seq, frame.room.seat
        return is_news
    return True
