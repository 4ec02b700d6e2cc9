"""What a game must provide. Everything here is pure: time and chance arrive as inputs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

import msgspec

from toadstool.kernel.chance import Dice
from toadstool.kernel.results import SeatResult
from toadstool.kernel.seats import MAX_SEATED, Players, Seats
from toadstool.kernel.shapes import JsonObject

State = TypeVar("State")

# Whose eyes a view is for: a seat's, a spectator's (None) or, once the game is over, those of "all" at once.
Viewer = int | Literal["all"] | None


class Action(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="type"):
    """What a player asks for. Subclass it with a `tag`; only its declared fields enter the log.

        class Play(Action, frozen=True, tag="play"):
            card: int

    Two field names belong to the server, and are dropped from what a client sends: `secret`, filled in
    when a room closes, and `answer`, for something worked out outside the rules, such as a hint.
    """

    sealed: ClassVar[tuple[str, ...]] = ()  # the fields that the log hides, in rules that have `secrets`
    # The fields that hold a player's own words. They must be empty if the player is muted or the room quiet.
    typed: ClassVar[tuple[str, ...]] = ()


class Close(Action, frozen=True, tag="close"):
    """The host ends the room and reveals its secret. GameRules get it without listing it."""

    secret: str = ""


class Fact(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="type"):
    """Something that happened because of an action. Subclass it with a `tag`."""

    sealed: ClassVar[bool] = False  # hides the whole fact until the end, in rules that have `secrets`


class View(msgspec.Struct, frozen=True):
    """What one viewer is shown of a state. Subclass it with the fields that your board needs.

    The server adds `seats`, `host` and `revealed`. Under GameRules it also adds `status`, `waiting_room`,
    `deadline` and `results`, so use none of those names.
    """


class Proposal(msgspec.Struct, frozen=True):
    """A legal move, with the words under which a crowd votes for it."""

    label: str  # such as "Frog to Beach"
    action: Action


class Context(msgspec.Struct, frozen=True):
    """Everything that a step may know besides the state and the action."""

    seat: int  # who is acting, joining or leaving. It means nothing in `time_up`.
    at: int  # the event's time in milliseconds since 1970, less any time that was given back after an outage
    seats: Seats  # who is seated, once any join or leave in this event has happened
    dice: Dice  # the only source of chance


class Secrets(msgspec.Struct, frozen=True):
    """Marks rules as having hidden information. Most need only `secrets = Secrets()`.

    The log then hides every roll and shuffle, and whatever is marked `sealed`, until the game is over. Each
    event's secrets are padded to one size as JSON, and a move whose secrets are larger is refused.
    """

    setup: tuple[str, ...] = ()  # the keys of the setup to hide
    opening_bytes: int = 1024  # the size for event 0, and for the `begin` that ends a waiting room
    event_bytes: int = 256  # the size for every other event


class GameRules(ABC, Generic[State]):
    """One version of one game. A change in behaviour, facts included, is a new version.

    `GameRules[State]` names the type of your state, which may be anything that compares by value.
    The server runs the waiting room, the clock, closing and the ending, so these methods are called only
    for a game that is under way. `view` is also called once it is over.
    """

    version: str  # the game's name and a number, such as "chess/1"
    actions: Any  # the union of this game's Action classes, such as `Play | Pass`
    players: Players  # how many play, such as `Players(2, 4)`
    secrets: Secrets | None = None  # `Secrets()` if players know different things

    @abstractmethod
    def start(self, setup: JsonObject, context: Context) -> State:
        """The first state, for the seats in `context.seats.occupied`, whose numbers may have gaps.
        `setup` may come from a stranger's file, so validate it."""

    @abstractmethod
    def step(self, state: State, action: Any, context: Context) -> tuple[State, Sequence[Fact]]:
        """Returns the next state and a list of facts, or raises a Refusal. It must not change `state`.
        `context.seat` is one of the players."""

    @abstractmethod
    def view(self, state: State, seats: Seats, viewer: Viewer) -> View:
        """What this viewer may know. Without `secrets`, everybody gets the view of None, a spectator."""

    @abstractmethod
    def results(self, state: State, seats: Seats) -> Sequence[SeatResult] | None:
        """None until the game is over, and then one for each occupied seat: see `ranked` and `together`."""

    def reseat(self, state: State, context: Context) -> tuple[State, Sequence[Fact]]:
        """Play on after a player has left, or has joined a drop-in game.

        If you leave this out, a game with a waiting room is closed when a player leaves. It is also closed
        if too few remain, unless this step gives it results.
        """
        return state, ()

    def deadline(self, state: State) -> int | None:
        """When `time_up` is due, on the clock of `context.at`. From then on, moves are refused."""
        return None

    def time_up(self, state: State, context: Context) -> tuple[State, Sequence[Fact]]:
        """The deadline has passed. The new state must have a later one, or none. No seat is acting."""
        raise NotImplementedError("Rules that have a `deadline` need a `time_up`.")

    def legal_moves(self, view: Any, seat: int) -> Iterable[Action | Proposal]:
        """The moves that the game awaits from this seat, worked out from its view alone.

        A bot plays for as long as it has one, so leave out moves that only change a player's mind.
        """
        return ()


def defines(rules: "AnyRules", method: str) -> bool:
    """Whether the rules have their own version of an optional method."""
    return getattr(type(rules), method, None) not in (None, getattr(GameRules, method))


def players_of(rules: "AnyRules") -> Players:
    return rules.players if isinstance(rules, GameRules) else _ANY_COMERS


_ANY_COMERS = Players(1, MAX_SEATED, drop_in=True)


class _Steps(Protocol[State]):
    @property
    def version(self) -> str:
        """The game's name and a number, such as "chess/1"."""

    @property
    def actions(self) -> Any:
        """The union of this game's Action classes."""

    def start(self, setup: JsonObject, context: Context) -> State:
        """The first state, from event 0 alone. `setup` may come from a stranger's file, so validate it."""

    def step(self, state: State, action: Any, context: Context) -> tuple[State, Sequence[Fact]]:
        """The next state and what happened, or a Refusal. The kernel has checked that the actor is seated."""

    def reseat(self, state: State, context: Context) -> tuple[State, Sequence[Fact]]:
        """Follow up after a player has joined, left or been removed."""


class Rules(_Steps[State], Protocol[State]):
    """Rules that run their own start and ending, and have no clock. A new game subclasses GameRules.

    Rules that draw list Close among their actions, or add `is_over` as SealedRules have it. Both kinds may
    add `legal_moves`, as GameRules have it.
    """

    def view(self, state: State, seats: Seats) -> View:
        """What everybody sees. Its `status` is "playing" until the game is over."""


class SealedRules(_Steps[State], Protocol[State]):
    """Rules under which players know different things. List Close among the actions, for abandoned games."""

    @property
    def secrets(self) -> Secrets:
        """What the log hides."""

    def view(self, state: State, seats: Seats, viewer: Viewer) -> View:
        """What this viewer may know. Nothing else decides that. A seat may be one that is not yet taken."""

    def is_over(self, state: State) -> bool:
        """Whether the game has ended for good. The room's secret is then revealed in the same commit."""


AnyRules = GameRules[Any] | Rules[Any] | SealedRules[Any]
