"""The shapes of gatherings' requests, replies and frames. Times are milliseconds since 1970."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from toadstool.game import Pitfall, Progress
from toadstool.kernel.seats import MAX_PLAYERS
from toadstool.kernel.shapes import JsonObject, Natural
from toadstool_games.rooms.wire import Frame, HeartbeatFrame, Problem, Reason, RefusedFrame

MAX_PLAYLIST = 30
MAX_TITLE_LENGTH = 80
MAX_LABEL_LENGTH = 80

TableSize = Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
TimeLimit = Annotated[int, Meta(ge=5, le=7200)]  # in seconds
Groups = Annotated[list[Annotated[list[Natural], Meta(max_length=MAX_PLAYERS)]], Meta(max_length=200)]
MemberStatus = Literal["playing", "left", "removed", "erased"]
GatheringStatus = Literal["waiting", "playing", "closed"]


# Getting in


class NewGathering(Struct, forbid_unknown_fields=True):
    """In class mode every name is generated, and nobody can type to anybody."""

    title: str = ""
    class_mode: bool = False


class GatheringCode(Struct):
    id: str
    code: str


class GatheringEntry(Struct):
    """A `name` is what this gathering calls you, if you are new to it and it is not a class. With the
    `ticket` from the QR code's link, the limits on wrong codes do not apply."""

    code: str
    name: str | None = None
    ticket: str = ""


class GatheringDoor(Struct):
    id: str
    title: str
    class_mode: bool
    joined: bool  # you play here already
    name: str | None  # yours here, if you have joined before


class GatheringId(Struct):
    id: str


# Hosting


class RoundPlan(Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    options: JsonObject = {}
    table_size: TableSize = 1
    seating: Literal["shuffled", "kept"] = "shuffled"
    seconds: TimeLimit | None = None
    seat_absent: bool = False  # otherwise, whoever has no page open sits out until they are back
    variant: str | None = None  # by default, the one that the options ask for, or else the game's first


class NewRound(Struct, forbid_unknown_fields=True):
    """With no `game`, the playlist's next. `round` is the number that it should get: say it, and pressing
    again never starts another."""

    game: str | None = None
    options: JsonObject = {}
    table_size: TableSize = 1
    seating: Literal["shuffled", "kept"] = "shuffled"
    seconds: TimeLimit | None = None
    seat_absent: bool = False
    variant: str | None = None
    round: Natural | None = None


class Playlist(Struct, forbid_unknown_fields=True):
    """The rounds to come. With `break_seconds`, each starts by itself that long after the last has ended."""

    rounds: Annotated[list[RoundPlan], Meta(max_length=MAX_PLAYLIST)]
    break_seconds: Annotated[int, Meta(ge=5, le=3600)] | None = None


class SeatingPlan(Struct, forbid_unknown_fields=True):
    """Who sits together in a round whose seating is `kept`, as members' numbers."""

    tables: Groups


class RoundClock(Struct, forbid_unknown_fields=True):
    """From now. Null takes the limit away."""

    seconds: TimeLimit | None


class GatheringLock(Struct, forbid_unknown_fields=True):
    locked: bool


class NewcomerRule(Struct, forbid_unknown_fields=True):
    """Whether somebody new who arrives during a round waits for the host, or else for the next round."""

    wait: bool


class MemberLabel(Struct, forbid_unknown_fields=True):
    label: Annotated[str, Meta(description="Up to 80 characters. A blank one takes the label away.")]


class NewClassList(Struct, forbid_unknown_fields=True):
    text: Annotated[str, Meta(description="Up to 200 names, one to a line, as pasted from a spreadsheet.")]


class FreeNames(Struct):
    """The names on the class list that nobody has yet."""

    names: list[str]


class MemberMove(Struct, forbid_unknown_fields=True):
    table: Natural  # its number


# What members see. None of it says anything of a deal.


class RoundView(Struct):
    number: int
    game: str
    variant: str | None  # null if its rules are not installed
    rules: str
    table_size: int
    started_at: int
    ends_at: int | None  # its time limit
    ended_at: int | None
    tables: int
    finished: int  # of those tables
    sealed: bool  # the game keeps secrets, so nobody can be moved to another table


class OwnPart(Struct):
    member: int
    name: str
    hosts: bool
    plays: bool
    points: int
    rank: int | None
    round_points: int | None  # in the latest round, once your table is over
    table: int | None  # its number
    table_status: str | None
    may_watch: bool  # the latest round's other tables
    may_take_over: bool  # from an absent host
    may_rename: bool  # yourself
    may_pick: bool  # your name from the class list
    waiting: bool  # for the host to let you in to the round in play
    idle: bool  # your table in the latest round is over, and you made no move, so you have no points from it


class GatheringStanding(Struct):
    member: int
    name: str
    points: int
    rank: int  # equal points share one
    rounds: list[int | None]  # the points of each round; null if not played, or not yet


class GatheringPlace(Struct):
    """Where one member belongs now. It is small, whatever the size of the gathering."""

    id: str
    title: str
    class_mode: bool
    status: GatheringStatus
    code: str | None  # null once it has expired
    link: str | None
    locked: bool
    host: str  # their name
    players: int
    round: int  # the latest one's number, or 0
    latest: RoundView | None
    queued: int  # rounds left in the playlist
    next_at: int | None  # when the next starts by itself
    room: str | None  # your table in the latest round, also when it is over
    you: OwnPart
    podium: list[GatheringStanding]  # those who have scored and rank in the first three, up to 12 of them
    podium_left_out: int  # how many more rank in the first three
    ranked: int  # how many are in the standings


class GatheringTable(Struct):
    number: int  # from 1
    room: str
    status: str  # the game's, or "stopped" if the round ended or everybody went before it did
    members: list[int]
    bots: int
    seq: int
    moved_at: int
    progress: Progress | None
    points: int | None  # the most that anyone got there, once it is over


class GatheringMember(Struct):
    member: int
    name: str
    hosts: bool
    plays: bool
    here: bool
    table: int | None
    waiting: bool  # for the host to let them in to the round in play


class Gathering(GatheringPlace):
    tables: list[GatheringTable]  # of the latest round
    standings: list[GatheringStanding]  # best first
    members: list[GatheringMember]  # the host and the players, in order of arrival
    newcomers_wait: bool


class GatheringRound(Struct):
    round: RoundView
    tables: list[GatheringTable]


class ListedGathering(Struct):
    id: str
    title: str
    status: GatheringStatus
    hosts: bool
    updated_at: int


class ListedGatherings(Struct):
    results: list[ListedGathering]


# For the host alone


class StuckTable(Struct):
    table: int
    room: str
    idle_seconds: int
    away: list[int]  # its members who have no page open


class DeskMember(Struct):
    member: int
    name: str
    label: str
    status: MemberStatus
    points: int


class HostDesk(Struct):
    stuck: list[StuckTable]  # longest idle first
    playlist: Playlist
    seating: SeatingPlan
    people: list[DeskMember]  # all who have ever joined
    class_list: list[str]


class RoundPitfall(Struct):
    """The mistake that most tables made, if the game can tell."""

    round: int
    tables: int
    pitfall: Pitfall | None


class NewGatheringReport(Struct, forbid_unknown_fields=True):
    member: Natural | None = None
    reason: Reason = "other"
    note: Annotated[str, Meta(description="Up to 300 characters.")] = ""


# For anybody who has an archive


class AuditedStanding(Struct):
    member: int
    points: int
    rank: int


class ArchiveVerdict(Struct):
    """Of a sound archive. Any other is refused, with its first fault."""

    head: str
    rounds: int
    tables: int
    sealed: int  # tables that keep their secrets still, so that their moves were not checked
    purged: int  # tables that are not counted
    solved: list[str]
    trusted: list[str]
    standings: list[AuditedStanding]  # after the rounds that have ended
    unrecorded: list[int]  # rounds whose points are not in the log, so this server worked them out
    rescored: list[int]  # rounds that this server's games would score otherwise; the recorded points stand


class AuditProgress(Struct, omit_defaults=True):
    """A line of an audit's progress. The last has the `verdict` or the `problem`."""

    checked: int  # rounds
    rounds: int
    verdict: ArchiveVerdict | None = None
    problem: Problem | None = None


# WebSocket frames


class PlaceFrame(Frame, tag="place"):
    """Sent first, and whenever it changes."""

    place: GatheringPlace


class GatheringFrame(Frame, tag="gathering"):
    """In place of `place`, for a host who connects with `overview=true`."""

    gathering: Gathering


GatheringServerFrame = PlaceFrame | GatheringFrame | HeartbeatFrame | RefusedFrame
