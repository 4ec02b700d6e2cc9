"""The shapes of requests, replies and frames. The OpenAPI schema and the browser's types come from these."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from toadstool.kernel.actions import Parent
from toadstool.kernel.log import ActionId, Event
from toadstool.kernel.results import SeatResult
from toadstool.kernel.shapes import JsonObject, Natural

# Anybody can read a public or an unlisted room, but only a public one is in the lobby.
Visibility = Literal["public", "unlisted", "private"]
Reaction = Literal["yes", "no", "think", "wow", "cheer", "love"]
Reason = Literal["offensive", "bullying", "personal", "spam", "other"]


class Problem(Struct):
    """Why a request was refused: a code for programs and a sentence for people."""

    code: str
    detail: str


class Queued(Struct):
    """The request is waiting its turn. Repeat it, with the same Idempotency-Key, until you get its reply."""

    place: int  # 1 is being served


# Games


class PlayerCount(Struct):
    least: int
    usual: int
    most: int
    drop_in: bool


class InstalledVariant(Struct):
    """One way to play a game. `options` is the JSON Schema of a new room's options, if it declares any."""

    name: str
    title: str
    description: str
    rules: list[str]  # its versions, oldest first
    players: PlayerCount
    options: JsonObject | None
    board: str | None
    stylesheet: str | None
    picture: str | None
    forks: bool
    bots: bool
    crowd: bool  # spectators can be given a seat
    secrets: bool  # its players know different things


class GamePage(Struct):
    """The page /NAME. With a `label`, it belongs in the site's menu."""

    name: str
    label: str | None


class InstalledGame(Struct):
    """`board`, `stylesheet`, `picture` and `front` are the addresses of static files. The first of the
    `variants` is the default."""

    name: str
    title: str
    description: str
    board: str | None
    stylesheet: str | None
    picture: str | None
    front: str | None
    credit: str
    pages: list[GamePage]
    variants: list[InstalledVariant]


class InstalledGames(Struct):
    results: list[InstalledGame]


# Rooms


class NewRoom(Struct, forbid_unknown_fields=True):
    game: str
    options: JsonObject = {}
    visibility: Visibility = "public"
    variant: str | None = None  # by default, the one that the options ask for, or else the game's first


class NewFork(Struct, forbid_unknown_fields=True):
    at: Natural
    options: JsonObject = {}
    unlisted: bool = False  # keeps the fork of a public room out of the lobby


class NextGame(Struct, forbid_unknown_fields=True):
    """With nothing given, a new game like the last. Only the host may give `game`, `variant` or
    `options`."""

    game: str | None = None  # any installed game. `options` are then those of a new room of it
    options: JsonObject = {}
    at: Natural | None = None  # instead of a new deal, a fork of this game from just after this event
    variant: str | None = None  # of `game`, or else of this game. `options` are then those of a new room


class Knock(Struct):
    invite: str = ""  # a member, or a stranger at an open table, needs none
    # Whether to wait on the team's bench if its game is full or over. Left out, only an old link does so.
    bench: bool | None = None


class JoinRequest(Knock):
    """A `name` becomes yours if you get in. With one, a signed-out browser becomes a guest."""

    name: str | None = None


class Door(Struct):
    seat: int | None  # the one that you hold already in the team's current game
    removed: bool  # the host removed you from the team
    refusal: Problem | None  # what a join with this invite would be told
    next_room: str | None = None  # the team's current game, if this is an earlier one and you may go there
    in_team: bool = False
    bench: Problem | None = None  # why you would have no seat for now, though you would get in
    game: str | None = None  # what the team is playing, if you would get in
    variant: str | None = None


class Seated(Struct):
    seat: int


class Joined(Struct):
    room: str  # the team's current game, whichever of its rooms you asked
    seat: int | None  # null on the bench


class Openness(Struct):
    """Whether strangers may take a free place."""

    open: bool


class Listed(Struct):
    """Whether a room is in the lobby."""

    listed: bool


class Invitation(Struct):
    invite: str


class ActionRequest(Struct):
    id: ActionId
    action: JsonObject


class Accepted(Struct):
    event: Event
    state: JsonObject


class Moves(Struct):
    """Actions that the reader may send now. A game need not list them, nor all of them."""

    results: list[JsonObject]


class SeatName(Struct):
    """Everyone who has ever sat in a room has one. `state.seats` says who is seated now."""

    seat: int
    name: str
    label: str | UnsetType = UNSET  # to show instead, if another's name looks the same: "Ann (2)"
    bot: bool = False
    crowd: bool | UnsetType = UNSET  # a bot whose moves the spectators vote on


class Benched(Struct):
    """A member of the team with no seat in its current game."""

    member: int
    name: str
    claims: int | None = None  # a seat that they say is their own, from another browser


class Room(Struct, kw_only=True):
    """A room as one reader sees it."""

    id: str
    game: str
    variant: str
    seq: int
    head: str
    state: JsonObject
    visibility: Visibility
    players: list[SeatName]
    seat: int | None  # the reader's own
    parent: Parent | None
    team: str | None  # null for a gathering's table
    past: bool  # the team has gone on, so this game is only a record
    next_room: str | None  # the game that it is at now, unless that is kept from the reader
    in_team: bool  # the reader is a member, with a seat or on the bench
    member: int | None  # their number as one
    bench: list[Benched]  # only for members
    invite: str | UnsetType = UNSET  # for members who were invited, and for the host
    link: str | UnsetType = UNSET  # with the invite: the path of the team's link
    results: list[SeatResult] | None = None  # once the game is over
    open: bool = False  # strangers may take a free place
    seals: bool = False  # its players know different things
    takes_bots: bool = False
    quiet: bool = False  # until its game is over, chat takes only reactions
    gathering: str | None = None  # the id of the one whose table this is
    hidden: bool = False  # by a moderator, which makes it private
    listed_from: datetime | None = None  # its game keeps it out of the lobby until then; 9999 means never


class Standing(Struct):
    """What a room is to the reader, given their other rooms."""

    result: str | None  # how it ended for them, such as "won", if they were seated then
    practice: bool  # they knew its deal from elsewhere, before that ending or by now
    clean: bool  # they won it, neither as practice nor with help


class Listing(Struct):
    id: str
    game: str
    variant: str | None  # null if its rules are not installed
    seq: int
    head: str
    status: str  # in the reader's own games, how it ended for them
    summary: JsonObject
    visibility: Visibility
    players: list[SeatName]  # those seated now, or when it ended
    updated: datetime
    state: JsonObject | UnsetType = UNSET  # left out of a brief list
    results: list[SeatResult] | None = None  # once the game is over
    live: bool = False  # it is in play, and a player is there
    open: bool = False  # a stranger could sit down now
    # These two are only for the reader's own games.
    practice: bool = False
    opens: Literal["room", "replay"] | None = "room"  # how much of it they may still read
    installed: bool = True  # if not, the room cannot be opened, and has no `state`


class ListingPage(Struct):
    results: list[Listing]
    next: str | None


class Featured(Struct):
    room: str | None


# Teams


class TeamMember(Struct):
    member: int
    name: str
    seat: int | None  # in the current game; null on the bench
    wins: int = 0  # of the team's games, alone or together


class Team(Struct):
    id: str
    room: str  # its current game
    playing: bool  # that game is not over
    members: list[TeamMember]  # those who are seated, and then the bench
    host: int | None  # a member; null if a bot or nobody hosts the current game
    me: int
    games: int  # finished so far
    won: int  # by everybody who played
    link: str | UnsetType = UNSET  # the path of its invite link, for those who hold it


class TeamOutline(Struct):
    id: str
    names: list[str]  # of the others in it
    games: int
    met: datetime


class TeamOutlines(Struct):
    results: list[TeamOutline]


class SeatChoice(Struct, forbid_unknown_fields=True):
    seat: Natural | None = None


# Chat


class NewMessage(Struct):
    """Either text or a reaction."""

    text: Annotated[str, Meta(description="Up to 300 characters.")] = ""
    reaction: Reaction | None = None


class Message(Struct):
    id: int
    seat: int | None  # the author's in this room, if they have had one
    text: str
    reaction: Reaction | None
    at: datetime
    name: str
    member: int | None  # the author, while they are in the team


class Messages(Struct):
    results: list[Message]


# Reports


class NewReport(Struct, forbid_unknown_fields=True):
    """Of the name at a `seat`, of a `message`, or with neither of the room."""

    seat: Natural | None = None
    message: Natural | None = None
    reason: Reason = "other"
    note: Annotated[str, Meta(description="Up to 300 characters.")] = ""


class Reported(Struct):
    about: str


# The audience


class NewReaction(Struct):
    reaction: Reaction


class NewCrowd(Struct, forbid_unknown_fields=True):
    seconds: Annotated[int, Meta(ge=5, le=45, description="For each vote, from its first ballot.")] = 20


class PollOption(Struct):
    key: str
    label: str
    votes: int


class Poll(Struct):
    round: int
    options: list[PollOption]
    seconds: int
    closes_at: int | None  # in ms since 1970; null until the first vote starts the clock


class Crowd(Struct):
    refusal: Problem | None  # why the crowd cannot have a seat here
    poll: Poll | None
    vote: str | None  # the key of the option that the reader has voted for


class Vote(Struct):
    round: Natural
    option: str


# WebSocket frames


class Frame(Struct, tag_field="type"):
    pass


class ActFrame(Frame, tag="act"):
    id: ActionId
    action: JsonObject


class RoomFrame(Frame, tag="room"):
    room: Room


class EventFrame(Frame, tag="event"):
    event: Event
    state: JsonObject
    quiet: bool | UnsetType = UNSET  # chat now takes only reactions


class LeanEventFrame(Frame, tag="lean_event"):
    """With `?lean=true`, in place of an `event` frame. `changed` holds the fields of its state that differ
    from those of this socket's last event."""

    event: Event
    changed: JsonObject
    quiet: bool | UnsetType = UNSET


class AckFrame(Frame, tag="ack"):
    id: str
    seq: int


class RefusedFrame(Frame, tag="refused"):
    id: str | None
    code: str
    detail: str


class DetailsFrame(Frame, tag="details", kw_only=True):
    """The fields of a room that live outside its log. Sent when they may have changed."""

    players: list[SeatName]
    seat: int | None
    visibility: Visibility
    hidden: bool
    open: bool
    past: bool
    next_room: str | None
    in_team: bool
    member: int | None
    bench: list[Benched]
    invite: str | UnsetType = UNSET
    link: str | UnsetType = UNSET


class PresenceFrame(Frame, tag="presence"):
    here: list[int]
    spectators: int
    absent: list[int] = []  # seats with no socket and no action for a minute
    bench: list[int] = []  # the members who are watching from the bench


class ChatFrame(Frame, tag="chat"):
    """The latest messages, oldest first, replacing any sent before. Spectators do not get it."""

    messages: list[Message]


class ReactionsFrame(Frame, tag="reactions"):
    """How many spectators have reacted in each way since the last such frame."""

    counts: dict[Reaction, int]


class PollFrame(Frame, tag="poll"):
    """While the crowd has a seat: what it is voting on, if anything."""

    poll: Poll | None


class HeartbeatFrame(Frame, tag="heartbeat"):
    """Sent every 10 seconds, so that silence means a dead connection. `now` is the server's time in ms."""

    now: int


class LobbyFrame(Frame, tag="lobby"):
    """On /ws/v1/lobby: the list of public rooms has changed."""


ServerFrame = (
    RoomFrame
    | EventFrame
    | LeanEventFrame
    | AckFrame
    | RefusedFrame
    | DetailsFrame
    | PresenceFrame
    | ChatFrame
    | ReactionsFrame
    | PollFrame
    | HeartbeatFrame
    | LobbyFrame
)
