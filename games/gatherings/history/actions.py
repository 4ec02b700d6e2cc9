"""The format `toadstool-gathering/1`.

Its lines are those of a room's log. `room` is the gathering's id, `seat` is the number of the member who
acted, and `id`, `draws` and `facts` are empty. What the server does unasked is put down to the host.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.kernel.log import Hash
from games.kernel.seats import MAX_SEATED
from games.kernel.shapes import Natural

FORMAT = "toadstool-gathering/1"

RoomId = Annotated[str, Meta(pattern=r"^[0-9a-f]{24}$(?!\n)")]
Ending = Literal["finished", "time", "host"]


class _Action(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    pass


class Create(_Action, frozen=True, tag="create"):
    """Member 0 hosts, and does not play."""

    format: str
    class_mode: bool


class Join(_Action, frozen=True, tag="join"):
    """A member begins to play. A new one has the next unused number."""


class Leave(_Action, frozen=True, tag="leave"):
    pass


class Remove(_Action, frozen=True, tag="remove"):
    member: Natural


class HandOver(_Action, frozen=True, tag="hand_over"):
    member: Natural


class TakeHost(_Action, frozen=True, tag="take_host"):
    """That the host was absent is the server's word."""


class Lock(_Action, frozen=True, tag="lock"):
    locked: bool


class Party(Struct, frozen=True, forbid_unknown_fields=True):
    room: RoomId
    members: tuple[Natural, ...]  # in its seats from 0; any later seats are bots'


class StartRound(_Action, frozen=True, tag="start_round"):
    """It says nothing of the deal. Every table's event 0 holds that, and this one `commitment`."""

    rules: str
    table_size: Annotated[int, Meta(ge=1, le=MAX_SEATED)]
    commitment: Hash
    ends_at: Natural | None  # in milliseconds since 1970
    tables: tuple[Party, ...]


class Sit(_Action, frozen=True, tag="sit"):
    """A member comes late, comes back or is moved. The room may be new to the round."""

    member: Natural
    room: RoomId
    seat: Natural


class Rise(_Action, frozen=True, tag="rise"):
    """A member goes from a table that is still playing, and gets no points there."""

    member: Natural


class SetClock(_Action, frozen=True, tag="set_clock"):
    ends_at: Natural | None


class Head(Struct, frozen=True, forbid_unknown_fields=True):
    room: RoomId
    seq: Natural
    hash: Hash


class EndRound(_Action, frozen=True, tag="end_round"):
    """Points are those of each table at its head here."""

    why: Ending
    heads: tuple[Head, ...]


class Purge(_Action, frozen=True, tag="purge"):
    """Staff have destroyed a table's log, so nobody has points from it. This may follow a `close`."""

    room: RoomId


class Close(_Action, frozen=True, tag="close"):
    pass


HostAction = Remove | HandOver | Lock | StartRound | SetClock | EndRound | Purge | Close
AnyAction = Join | Leave | TakeHost | Sit | Rise | HostAction
