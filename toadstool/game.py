"""What a package names in the entry point group `toadstool.games`. The platform does the rest.

A game has variants, which are its ways to play, and a variant has versions of its rules. What only some
variants need, such as bots or forks, is in `toadstool.parts`.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, ClassVar

import msgspec

from toadstool.kernel.rules import AnyRules
from toadstool.kernel.sealing import public_setup
from toadstool.kernel.table import Table
from toadstool.names import require_sound as require_sound_name
from toadstool.rules import Invalid, JsonObject, Players, read, to_json

__all__ = [
    "FULL_MARKS",
    "NOT_IN_FORMS",
    "Game",
    "Opening",
    "Pitfall",
    "Players",
    "Preview",
    "Progress",
    "Table",
    "Variant",
    "require_sound_name",
]

# Keeps an option out of the generated forms: `seed: Annotated[int, NOT_IN_FORMS] = 0`.
NOT_IN_FORMS = msgspec.Meta(extra_json_schema={"x-form": False})

FULL_MARKS = 1000  # the most that a round should give, so that a gathering's games weigh the same


class Opening(msgspec.Struct, frozen=True):
    """How a room begins."""

    setup: JsonObject  # what the rules' `start` is given. It is stored in event 0.
    listed_from: datetime | None = None  # keeps a public room, and its forks, out of the lobby until then
    rules: str | None = None  # the version that `setup` is for; by default, the variant's newest


class Progress(msgspec.Struct, frozen=True):
    """How far a table has got."""

    done: int
    total: int
    label: str  # such as "Day 3 of 7"


class Pitfall(msgspec.Struct, frozen=True):
    """A mistake that tables made with one deal, and what would have been better: a sentence each."""

    mistake: str
    better: str
    rooms: list[str]  # the ids of the rooms that made it
    seq: int  # in the first of those rooms, the event just before the mistake


class Preview(msgspec.Struct, frozen=True):
    """What a chat app shows for a link. Anybody may read it, so it should spoil nothing."""

    title: str
    description: str
    picture: str | None = None  # among the static files: a PNG of 1200 by 630


class Variant:
    """One way to play. Unlike its rules, it may read content tables and the clock."""

    name: ClassVar[str]  # for addresses and the API: a-z, 0-9, - and _
    title: ClassVar[str]  # what players call it
    description: ClassVar[str] = ""  # one sentence
    # Every version ever released, oldest first. A new room gets the last.
    versions: ClassVar[Sequence[AnyRules]]
    players: ClassVar[Players] = Players()  # under GameRules, the newest rules' `players` are used
    # What a host may choose. Forms are generated from it, so give each field a default and a title.
    # If a field is called `seats`, the server sets it to the size of a team or of a gathering's tables.
    options: ClassVar[type[msgspec.Struct] | None] = None
    # The ES module that draws the game, as a path in the package's static/ folder. A variant that names no
    # board, stylesheet or picture uses its game's.
    board: ClassVar[str | None] = None
    stylesheet: ClassVar[str | None] = None  # the board's CSS, as a static path
    picture: ClassVar[str | None] = None  # an image for the home page and lists, as a static path

    def open(self, options: JsonObject, *, staff: bool) -> Opening:
        """Validate a new room's options and gather its content. By default the options are the setup.
        Staff may play unpublished content."""
        if self.options is not None:
            return Opening(to_json(read(options, self.options, "options", "bad_options")))
        if options:
            raise Invalid("bad_options", f"{self.title} takes no options.")
        return Opening({})

    def rematch(self, table: Table, options: JsonObject, seats: Sequence[int | None]) -> Opening | None:
        """The room that "play again" leads to, or None for a new room with the host's `options`. For each
        player of that room in turn, `seats` gives their seat at this table, if they had one.

        By default the setup is used again. If part of it was sealed, the game's end has revealed that, so
        `open` deals afresh, with the public part as its options if it accepts them."""
        if options:
            return None
        public = public_setup(table.rules, table.opening.setup)
        if public == table.opening.setup:
            return Opening(public)
        try:
            return self.open(public, staff=False)
        except Invalid:
            return None


class Game(Variant):
    """A package's game. It is its own only variant, unless it lists `variants`.

    Most games set only a Variant's `name`, `title`, `versions` and `board`.
    """

    variants: ClassVar[Sequence[type[Variant]]] = ()  # its ways to play. The first is the default.
    # Unless the site chooses an order, games are listed by rank, lowest first, and then by name.
    rank: ClassVar[int] = 100
    credit: ClassVar[str] = ""  # a sentence for the site's footer
    # Among the static files: an ES module with whatever it shows outside a room, such as captions and pages.
    front: ClassVar[str | None] = None
    pages: ClassVar[Sequence[str]] = ()  # pages that its `front` draws, such as "rules" for /rules
    menu: ClassVar[Mapping[str, str]] = {}  # a label for each of those that belongs in the site's menu
    # The module of its own routes, served under /api/v1/NAME/.
    urls: ClassVar[str | None] = None
    # Types for the API schema, each published as the game's name plus its key, such as ChessState.
    wire_types: ClassVar[Mapping[str, Any]] = {}
    # Those of its management commands that `toadstool --help` lists.
    commands: ClassVar[Sequence[str]] = ()

    def variant_for(self, options: JsonObject) -> str | None:
        """For a request that names no variant: the name of the one that its options ask for, if any."""
        return None

    def preview_page(self, page: str, query: Mapping[str, str]) -> Preview:
        """For a link to one of `pages`. The query is a stranger's, and may hold anything."""
        return Preview(self.title, self.description)

    def load_content(self) -> None:
        """Install the shipped content, once. Runs at every start, under a lock, and never undoes an edit."""

    def background_work(self) -> None:
        """Upkeep that a running server calls in a thread, at start and then every few seconds."""

    def after_restore(self) -> None:
        """A backup has been loaded. Discard what may have been used since it was made, such as secret deals.
        It runs in the restore's transaction."""

    def finish_rebuild(self) -> None:
        """Called when `toadstool rebuild` has been through every room. Work out any totals again."""
