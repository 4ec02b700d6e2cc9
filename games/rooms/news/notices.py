"""What the write path tells the hub, and what workers tell each other."""

import msgspec

from games.kernel.log import Event
from games.kernel.table import Table
from games.rooms import wire


class Delivery(msgspec.Struct, frozen=True, tag=True):
    """A committed event. Its frame is serialised once, however many sockets get it."""

    room: str
    seq: int
    head: str
    seats: tuple[int, ...]
    frame: str


class DetailsChanged(msgspec.Struct, frozen=True, tag=True):
    rooms: list[str]
    revoked: str | None = None  # a credential that has just logged out


class Attendance(msgspec.Struct, frozen=True, array_like=True):
    here: frozenset[int] = frozenset()
    spectators: int = 0


class Count(msgspec.Struct, frozen=True, tag=True):
    """Who is connected to one worker: everyone if `complete`, or else just the rooms that changed."""

    worker: str
    complete: bool
    rooms: dict[str, Attendance]
    clients: dict[str, int]
    acted: dict[str, frozenset[int]] = {}  # the seats of each room, since this worker's last count


Notice = Delivery | DetailsChanged | Count


def encode(frame: wire.Frame) -> str:
    return msgspec.json.encode(frame).decode()


def delivery(event: Event, table: Table) -> Delivery:
    frame = encode(wire.EventFrame(event, table.view()))
    return Delivery(event.room, event.seq, event.hash, table.seats.occupied, frame)
