"""What a game must provide. Everything here is pure: time and chance arrive as inputs."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, Protocol, TypeVar

import msgspec

from toadstool.kernel.chance import Dice
from toadstool.kernel.seats import Seats
from toadstool.kernel.shapes import JsonObject

State = TypeVar("State")

# Whose eyes a view is for: a seat's, a spectator's (None) or, once the game is over, those of "all" at once.
Viewer = int | Literal["all"] | None


class Action(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="type"):
    """What a player asks for. Subclass it with a `tag`; only its declared fields enter the log.

    Two field names belong to the server, and are dropped from what a client sends: `secret`, filled in
    when a room closes, and `answer`, for something worked out outside the rules, such as a hint.
    """

    sealed: ClassVar[tuple[str, ...]] = ()  # under SealedRules, the fields that the log keeps secret
    typed: ClassVar[tuple[str, ...]] = ()  # the fields that take a player's own words, which a class may not


class Close(Action, frozen=True, tag="close"):
    """The host ends the room and reveals its secret. A game that draws lists this among its actions."""

    secret: str = ""


class Fact(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="type"):
    """Something that happened because of an action. Subclass it with a `tag`."""

    sealed: ClassVar[bool] = False  # under SealedRules, the log hides even that there was such a fact


class View(msgspec.Struct, frozen=True):
    """What is shown of a state. It has a `status`; the kernel adds `seats`, `host` and `revealed`."""


class Context(msgspec.Struct, frozen=True):
    """Everything that a step may know besides the state and the action."""

    seat: int
    at: int  # the event's recorded time, in milliseconds since 1970
    seats: Seats  # after the event, if it changes them
    dice: Dice


class Secrets(msgspec.Struct, frozen=True):
    """What a game seals besides its draws, and the sizes that its sealed values are padded to, as JSON."""

    setup: tuple[str, ...] = ()  # keys of the setup
    opening_bytes: int = 1024  # in event 0
    event_bytes: int = 256  # in every other event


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
    """One version of one game. A change in behaviour, facts included, is a new version.

    Rules that draw may add `is_over`, as SealedRules have it, and so reveal their secret with no `close`.
    """

    def view(self, state: State, seats: Seats) -> View:
        """What everybody sees."""


class SealedRules(_Steps[State], Protocol[State]):
    """Rules under which players know different things. List Close among the actions, for abandoned games."""

    @property
    def secrets(self) -> Secrets: ...

    def view(self, state: State, seats: Seats, viewer: Viewer) -> View:
        """What this viewer may know. Nothing else decides that. A seat may be one that is not yet taken."""

    def is_over(self, state: State) -> bool:
        """Whether the game has ended for good. The room's secret is then revealed in the same commit."""


AnyRules = Rules[Any] | SealedRules[Any]
