"""What the write path tells the hub, and what workers tell each other."""

import msgspec

from toadstool.kernel.log import Event
from toadstool.kernel.table import Table
from toadstool_games.rooms import errors, registry, wire


class Delivery(msgspec.Struct, frozen=True, tag=True):
    """A committed event. A frame is serialised once for each distinct view, however many sockets get it."""

    room: str
    seq: int
    prev: str | None
    head: str
    seats: tuple[int, ...]
    frame: str  # a spectator's
    private: dict[int, str] = {}  # for the seats that see something else
    faults: dict[int, str] = {}  # for the seats whose view the game failed to make: what to tell them

    def frame_for(self, seat: int | None) -> str:
        if seat in self.faults:
            raise errors.GameFault(self.faults[seat], self.room)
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
    spectators: int = 0  # but for those who poll
    pollers: frozenset[str] = frozenset()  # those, by name, since several workers may report the same one


class Count(msgspec.Struct, frozen=True, tag=True):
    """Who is connected to one worker: everyone if `complete`, or else just the rooms that changed."""

    worker: str
    complete: bool
    rooms: dict[str, Attendance]
    clients: dict[str, int]  # the sockets of each address and player that has many
    acted: dict[str, frozenset[int]] = {}  # the seats of each room, since this worker's last count


Notice = Delivery | Cheer | DetailsChanged | Count


def encode(frame: wire.Frame) -> str:
    return msgspec.json.encode(frame).decode()


def delivery(event: Event, table: Table, quiet: bool = False) -> Delivery:
    """In a `quiet` room nobody may type, whatever the game allows. Raises a GameFault if there is no view
    for a spectator. One seat's view may fail, and cost the others nothing."""
    views, seats = [table.view_to_send()], table.seats.occupied
    no_text = True if quiet or not registry.variant_of(table.rules).allows_text(table) else msgspec.UNSET
    frames = [encode(wire.EventFrame(event, views[0], no_text))]
    private, faults = {}, {}
    for seat in seats if table.seal else ():
        try:
            view = table.view_to_send(seat)
        except errors.Overrun:
            raise  # each of the other seats could take as long again
        except errors.GameFault as fault:
            faults[seat] = fault.detail
            continue
        if view not in views:
            views.append(view)
            frames.append(encode(wire.EventFrame(event, view, no_text)))
        if index := views.index(view):
            private[seat] = frames[index]
    return Delivery(event.room, event.seq, event.prev, event.hash, seats, frames[0], private, faults)
