"""The formats `toadstool-gathering/1` and `/2`. The second adds the actions at the end of this file.

Their lines are those of a room's log. `room` is the gathering's id, `seat` is the number of the member who
acted, and `id`, `draws` and `facts` are empty. What the server does unasked is put down to the host.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from toadstool.kernel.log import Hash
from toadstool.kernel.seats import MAX_PLAYERS
from toadstool.kernel.shapes import Natural

FIRST_FORMAT = "toadstool-gathering/1"
FORMAT = "toadstool-gathering/2"
FORMATS = (FIRST_FORMAT, FORMAT)
MAX_POINTS = 10**9  # of one member in one round, either way from 0

RoomId = Annotated[str, Meta(pattern=r"^[0-9a-f]{24}$(?!\n)")]
Amount = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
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
    """It says nothing of the deal. Every table's event 0 holds that, and this one `commitment`.

    In the first format it seats every player. In the second, those whom it leaves out are absent."""

    rules: str
    table_size: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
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
    """Each table is scored as it stood at its head here."""

    why: Ending
    heads: tuple[Head, ...]


class Purge(_Action, frozen=True, tag="purge"):
    """Staff have destroyed a table's log, so nobody has points from it. This may follow a `close`."""

    room: RoomId


class Close(_Action, frozen=True, tag="close"):
    pass


class Upgrade(_Action, frozen=True, tag="upgrade"):
    """A log that began in the first format goes on in the second. This may follow a `close`."""

    format: str


class Restore(_Action, frozen=True, tag="restore"):
    """Undoes a `remove`. The member plays again, unless they had left before it."""

    member: Natural


class Award(Struct, frozen=True, forbid_unknown_fields=True):
    member: Natural
    points: Amount


class TableScore(Struct, frozen=True, forbid_unknown_fields=True):
    room: RoomId
    awards: tuple[Award, ...]  # none for a member who never acted


class Score(_Action, frozen=True, tag="score"):
    """The points of tables of a round that has ended, once and for good. It follows `end_round` at once,
    but a table whose game cannot score it then is left for a later `score`, which may follow a `close`."""

    round: Natural
    tables: tuple[TableScore, ...]


NewInSecondFormat = Restore | Score
AllowedAfterClose = Purge | Upgrade | Score
HostAction = Remove | HandOver | Lock | StartRound | SetClock | EndRound | Close | Restore | AllowedAfterClose
AnyAction = Join | Leave | TakeHost | Sit | Rise | HostAction
