"""What the write path tells the hub, and what workers tell each other."""

import msgspec

from games.kernel.log import Event
from games.kernel.table import Table
from games.rooms import registry, wire


class Delivery(msgspec.Struct, frozen=True, tag=True):
    """A committed event. A frame is serialised once for each distinct view, however many sockets get it."""

    room: str
    seq: int
    head: str
    seats: tuple[int, ...]
    frame: str  # a spectator's
    private: dict[int, str] = {}  # for the seats that see something else

    def frame_for(self, seat: int | None) -> str:
        return self.frame if seat is None else self.private.get(seat, self.frame)


class DetailsChanged(msgspec.Struct, frozen=True, tag=True):
    rooms: list[str]
    revoked: str | None = None  # a credential that has just logged out


class Cheer(msgspec.Struct, frozen=True, tag=True):
    """A spectator's reaction. Nothing keeps it, so it may be lost."""

    room: str
    reaction: wire.Reaction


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


Notice = Delivery | Cheer | DetailsChanged | Count


def encode(frame: wire.Frame) -> str:
    return msgspec.json.encode(frame).decode()


def delivery(event: Event, table: Table) -> Delivery:
    views, seats = [table.view_to_send()], table.seats.occupied
    quiet = msgspec.UNSET if registry.game_of(table.rules).allows_text(table) else True
    frames = [encode(wire.EventFrame(event, views[0], quiet))]
    private = {}
    for seat in seats if table.seal else ():
        view = table.view_to_send(seat)
        if view not in views:
            views.append(view)
            frames.append(encode(wire.EventFrame(event, view, quiet)))
        if index := views.index(view):
            private[seat] = frames[index]
    return Delivery(event.room, event.seq, event.hash, seats, frames[0], private)
