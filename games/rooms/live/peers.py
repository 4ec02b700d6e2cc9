"""What the hub and its feeds need of a socket. The sockets themselves are a layer above."""

from typing import Protocol

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms.live.outbox import Outbox


class Peer(Protocol):
    client: str  # its address
    poller: str | None  # names a client that polls, which may be connected to several workers at once
    outbox: Outbox
    ending: bool

    @property
    def player(self) -> int | None:
        """The socket counts against this player's limit, and is closed if they are banned."""

    def turn_away(self, refusal: Refusal) -> None: ...

    def end(self, status: int) -> None: ...


class Watcher(Peer, Protocol):
    """A peer in a room."""

    credential: str | None
    seat: int | None
    staff: bool
    told_details: str
    told_chat: str

    def show(self, frame: str) -> None:
        """Send an event's frame."""
