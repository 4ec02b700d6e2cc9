"""A game as a list of inputs, and the commands with which the page changes one."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from toadstool.kernel.log import Draw
from toadstool.kernel.shapes import JsonObject, Natural, parse_json, read

YEAR = 365 * 24 * 3600 * 1000


class Input(Struct, frozen=True):
    """One step: time passes, and then a seat acts. A script's first input creates the room."""

    action: JsonObject | None  # with None, time passes and each deadline on the way gets its `time_up`
    seat: int = 0
    wait: int | None = 0  # milliseconds, or None to wait for the deadline
    dice: list[Any] = []  # these two are as in `Room.when`
    draws: list[int] | None = None
    # What came of it when it was first played, as JSON. Replays are compared with this.
    recorded: bytes | None = None
    logged: bool = False  # it comes from a log, which records no state or views


class Script(Struct, frozen=True):
    title: str
    variant: str
    rules: str | None  # None follows the variant's newest version
    setup: JsonObject
    secret: bytes
    start: int  # the time of event 0
    inputs: list[Input]
    new: "New | None" = None  # None if it comes from a log


class Position(Struct, frozen=True):
    script: Script
    cursor: int  # the input whose outcome is on show


class Command(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class New(Command, frozen=True, tag="new"):
    variant: str | None = None
    options: JsonObject = {}
    players: Annotated[int, Meta(ge=1)] | None = None
    seed: Natural = 1


class OpenLog(Command, frozen=True, tag="open_log"):
    file: bytes


class Act(Command, frozen=True, tag="act"):
    seat: Natural
    action: JsonObject
    by_board: bool = False


class Wait(Command, frozen=True, tag="wait"):
    ms: Annotated[int, Meta(ge=1, le=YEAR)] | None = None  # None waits for the deadline


class Bots(Command, frozen=True, tag="bots"):
    """One move by the first of these seats that has one, or with `to_end` as many as it takes."""

    seats: list[Natural] | None = None
    to_end: bool = False


class LoadDice(Command, frozen=True, tag="load_dice"):
    """Plays the step on show again."""

    dice: list[Any] = []
    draws: list[Draw] | None = None


class Accept(Command, frozen=True, tag="accept"):
    """What the code gives now becomes what later replays are compared with."""


class Go(Command, frozen=True, tag="go"):
    step: Natural | None = None  # None is the last
    branch: Natural | None = None


class Reload(Command, frozen=True, tag="reload"):
    """As if every file had been saved."""


class Show(Command, frozen=True, tag="show"):
    """Changes nothing, but starts a game if there is none."""


def read_command(body: bytes) -> Command:
    kinds: Any = New | Act | Wait | Bots | LoadDice | Accept | Go | Reload
    command: Command = read(parse_json(body), kinds, "command")
    return command


class Reply(Struct, frozen=True):
    """The worker's answer to a command. Whatever is None stays as it was."""

    position: Position | None = None
    picture: bytes | None = None  # JSON, for the page
    refusal: tuple[str, str] | None = None  # a code and a sentence
    crash: str | None = None  # a traceback
    static_folders: list[str] | None = None
