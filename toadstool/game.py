"""What a package names in the entry point group `toadstool.games`. The platform does the rest."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, ClassVar

import msgspec

from toadstool.kernel.rules import AnyRules
from toadstool.kernel.table import Table
from toadstool.names import require_sound as require_sound_name
from toadstool.rules import MAX_SEATED, Action, JsonObject, Proposal, Referee, Refusal, Strategy

__all__ = ["FULL_MARKS", "Game", "Opening", "Pitfall", "Preview", "Progress", "Table", "require_sound_name"]

FULL_MARKS = 1000  # the most that a round should give, so that a gathering's games weigh the same


class Opening(msgspec.Struct, frozen=True):
    """How a room begins."""

    setup: JsonObject  # goes into event 0
    listed_from: datetime | None = None  # keeps a public room, and its forks, out of the lobby until then
    rules: str | None = None  # the version that `setup` is for


class Progress(msgspec.Struct, frozen=True):
    """How far a table has got."""

    done: int
    total: int
    label: str  # such as "Day 3 of 7"


class Pitfall(msgspec.Struct, frozen=True):
    """A mistake that tables made with one deal, and what would have been better: a sentence each."""

    mistake: str
    better: str
    rooms: list[str]  # of the tables that made it
    seq: int  # the event of the first of them that came just before it


class Preview(msgspec.Struct, frozen=True):
    """What a chat app shows for a link. Anybody may read it, so it should spoil nothing."""

    title: str
    description: str
    picture: str | None = None  # among the static files: a PNG of 1200 by 630


class Game(ABC):
    """The impure half of a game: the part that reads content tables and the clock."""

    name: ClassVar[str]
    title: ClassVar[str]
    # By rules version, for a way to play that has a name of its own, such as {"chess/2": "Chess 960"}.
    titles: ClassVar[Mapping[str, str]] = {}
    # One sentence for the home page.
    description: ClassVar[str] = ""
    # Games are listed by rank, lowest first, and then by name.
    rank: ClassVar[int] = 100
    # Every version ever released. A new room uses the last, unless its Opening names one.
    versions: ClassVar[Sequence[AnyRules]]
    # Among the package's static files: the ES module that draws the game, its CSS, and an image for lists.
    board: ClassVar[str | None] = None
    stylesheet: ClassVar[str | None] = None
    picture: ClassVar[str | None] = None
    # Types for the API schema, each published as the game's name plus its key, such as ChessState.
    wire_types: ClassVar[Mapping[str, Any]] = {}
    # The module of the game's own routes, served under /api/v1/NAME/.
    urls: ClassVar[str | None] = None
    # Pages of its own, such as "rules" for /rules, if the browser app is built with them.
    pages: ClassVar[Sequence[str]] = ()
    # Those of its management commands that `toadstool --help` lists.
    commands: ClassVar[Sequence[str]] = ()
    # Actions that go through `answer` before the rules see them.
    answered: ClassVar[tuple[type[Action], ...]] = ()
    # Actions that a page sends by itself, or that only say who is there. Alone, they earn no points.
    automatic: ClassVar[tuple[type[Action], ...]] = ()
    # By rules version: what an audit uses to work out again the labels and answers that the server supplied.
    referees: ClassVar[Mapping[str, type[Referee]]] = {}

    @abstractmethod
    def open(self, options: JsonObject, *, staff: bool) -> Opening:
        """Validate a new room's options and gather its content. Staff may play unpublished content."""

    def open_for(self, options: JsonObject, players: int) -> Opening:
        """`open`, for a team that comes from another game. If this is refused, fewer players are tried."""
        return self.open(options, staff=False)

    def again(self, table: Table) -> Opening:
        """The room that "play again" leads to: the same setup, under the newest rules."""
        return Opening(table.opening.setup)

    def rematch(self, table: Table, options: JsonObject, seats: Sequence[int | None]) -> Opening:
        """`again`, unless the host has asked for other `options`. For each player of the new room in turn,
        `seats` gives their seat at this table, if they had one."""
        return self.open(options, staff=False) if options else self.again(table)

    def fork(self, table: Table, options: JsonObject) -> Opening:
        """A room that starts from this table's position, under the same rules."""
        raise Refusal("no_forks", f"{self.title} cannot be forked.")

    def screen(self, action: Action) -> None:  # noqa: B027 (optional hook)
        """Refuse a new action before the rules see it. Replay never asks, so a check here may grow stricter
        with no new rules version. It runs in the write path, and must be quick."""

    def names_at(self, table: Table) -> Sequence[str]:
        """The names on show that players may have typed. A report of the room keeps them, and an obscene one
        keeps the room off TV. Anybody may read them."""
        return ()

    def answer(self, table: Table, seat: int, action: Action) -> Action:
        """Fill in an action's `answer`. It may be slow: it runs outside the write path, so the table may
        have moved on by the time the rules see the result."""
        return action

    def summary(self, table: Table) -> JsonObject:
        """What the lobby and history keep of a room. Computed after every commit, so keep it small.
        Anybody may read it, so it must hold nothing that is still sealed."""
        return {}

    def preview(self, summary: JsonObject) -> Preview:
        """For a link to a room that is not private, from its `summary`."""
        return Preview(self.title, self.description)

    def preview_page(self, page: str, query: Mapping[str, str]) -> Preview:
        """For a link to one of `pages`. The query is a stranger's, and may hold anything."""
        return Preview(self.title, self.description)

    def status(self, table: Table) -> str:
        """The view's status. Override it where that is cheaper than building the view."""
        return str(table.view()["status"])

    def free_places(self, table: Table) -> int:
        """How many more could sit down now. The rules' `reseat` has the last word."""
        return MAX_SEATED - len(table.seats.occupied)

    def strategy(self, table: Table) -> Strategy | None:
        """How a bot plays at this table. With None, the host cannot add one."""
        return None

    def companions(self, table: Table) -> int:
        """How many bots sit down at once with whoever opens this room."""
        return 0

    def may_act(self, table: Table, seat: int) -> bool:
        """Whether a bot in this seat is worth asking now. It is asked again after every event."""
        return True

    def proposals(self, table: Table, seat: int) -> Sequence[Proposal] | None:
        """What a crowd in this seat may vote for now, of which the first 12 are offered: nothing while it
        must wait. With None, as in any game that seals, the host cannot seat a crowd."""
        return None

    def allows_text(self, table: Table) -> bool:
        """Whether the players may write to each other now. They can always react."""
        return True

    def deal(self, table: Table) -> str | None:
        """The same text for every room of the same puzzle, if one can come round again. A player's later
        rooms of it are practice. Only its digest is kept."""
        return None

    def helped(self, table: Table) -> bool:
        """Whether this room's own log shows any help so far, so that a win would not be clean."""
        return table.opening.parent is not None

    def note_ending(self, table: Table) -> None:  # noqa: B027 (optional hook)
        """For derived tables of the game's own: an attempt has just ended. It runs in the write path, so it
        must be quick, and `rebuild` calls it again for every ending, so a repeat must do no harm."""

    def finish_rebuild(self) -> None:  # noqa: B027 (optional hook)
        """`rebuild` has been through every room. Work out again whatever adds several of them up."""

    def open_round(self, options: JsonObject, table_size: int) -> Opening:
        """The one deal for all tables of a gathering's round. Refuse a size that the game cannot seat, and
        leave out any label by which the deal could be found elsewhere."""
        return self.open(options, staff=False)

    def score(self, table: Table, seat: int) -> int:
        """A seat's points in a gathering, once the game is over or its round has stopped it. `rebuild` and
        `verify` work them out again, so they must follow from the table alone."""
        return FULL_MARKS if self.status(table) == "won" else 0

    def progress(self, table: Table) -> Progress | None:
        """For a gathering's projector, where tables that are still playing the same deal can see it."""
        return None

    def pitfall(self, tables: Sequence[Table]) -> Pitfall | None:
        """For a gathering's host: the mistake that most of these tables have made. It may be slow."""
        return None

    def load_content(self) -> None:  # noqa: B027 (optional hook)
        """Install the shipped content, once. Runs at every start, under a lock, and never undoes an edit."""

    def background_work(self) -> None:  # noqa: B027 (optional hook)
        """Upkeep that a running server calls in a thread, at start and then every few seconds."""
