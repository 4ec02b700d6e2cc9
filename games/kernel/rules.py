"""What a game must provide. Everything here is pure: time and chance arrive as inputs."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

import msgspec

from games.kernel.chance import Dice
from games.kernel.seats import Seats
from games.kernel.shapes import JsonObject

State = TypeVar("State")


class Action(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="type"):
    """What a player asks for. Subclass it with a `tag`; only its declared fields enter the log.

    Two field names belong to the server, and are dropped from what a client sends: `secret`, filled in
    when a room closes, and `answer`, for something worked out outside the rules, such as a hint.
    """


class Close(Action, frozen=True, tag="close"):
    """The host ends the room and reveals its secret. A game that draws lists this among its actions."""

    secret: str = ""


class Fact(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="type"):
    """Something that happened because of an action. Subclass it with a `tag`."""


class View(msgspec.Struct, frozen=True):
    """The public face of a state. Subclasses have a `status`; the kernel adds `seats` and `host`."""


class Context(msgspec.Struct, frozen=True):
    """Everything that a step may know besides the state and the action."""

    seat: int
    at: int  # the event's recorded time, in milliseconds since 1970
    seats: Seats  # after the event, if it changes them
    dice: Dice


class Rules(Protocol[State]):
    """One version of one game. A change in behaviour, facts included, is a new version."""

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

    def view(self, state: State, seats: Seats) -> View: ...
