"""What only some variants need. To have a part, define its methods on the variant. Inheriting from the part
as well lets a type checker compare the signatures. Whatever a variant leaves out has the default below.

A table in its waiting room has no state yet, so of the methods that take a table, only your `companions`
and `strategy` are called for it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from toadstool.game import FULL_MARKS, Opening, Pitfall, Players, Preview, Progress, Table
from toadstool.rules import (
    Action,
    Invalid,
    JsonObject,
    Proposal,
    Referee,
    Refusal,
    Strategy,
    random_bot,
    to_json,
)

__all__ = [
    "Answers",
    "Bots",
    "Crowds",
    "Deals",
    "Forks",
    "Listings",
    "Records",
    "Rounds",
    "TimedAction",
    "TimedActions",
    "TypedText",
]


class _Part:
    """What the defaults use of the variant that they are mixed into."""

    title: ClassVar[str]
    description: ClassVar[str]
    players: ClassVar[Players]

    if TYPE_CHECKING:

        def open(self, options: JsonObject, *, staff: bool) -> Opening: ...


class Listings(_Part):
    """How a room appears in the lobby, in history and in a link's preview."""

    def status(self, table: Table) -> str:
        """The view's status. Override it where that is cheaper than building the view."""
        return table.status

    def summary(self, table: Table) -> JsonObject:
        """What the lobby and history keep of a room. Computed after every commit, so keep it small.
        Anybody may read it, so it must hold nothing that is still sealed."""
        return {}

    def preview(self, summary: JsonObject) -> Preview:
        """For a link to a room that is not private, from its `summary`."""
        return Preview(self.title, self.description)

    def free_places(self, table: Table) -> int:
        """How many more could sit down now. At 0, a newcomer goes to the bench."""
        most = table.free_places if table.match else self.players.most - len(table.seats.occupied)
        return min(most, table.free_places)


class Bots(_Part):
    """Lets the host fill a seat with a bot."""

    # Whether a variant with no `strategy` of its own gets a bot that picks one of its legal moves at random.
    random_bots: ClassVar[bool] = True

    def strategy(self, table: Table) -> Strategy | None:
        """How a bot plays at this table. With None, the host cannot add one. In a waiting room `table.state`
        is None, so choose by `table.opening.setup`."""
        return random_bot if self.random_bots and table.lists_moves else None

    def may_act(self, table: Table, seat: int) -> bool:
        """Whether a bot in this seat is worth asking now. It is asked again after every event."""
        return True

    def companions(self, table: Table) -> int:
        """How many bots sit down at once with whoever opens this room."""
        return 0


class Crowds(_Part):
    """Lets the host give a seat to the spectators, who vote on its moves."""

    def proposals(self, table: Table, seat: int) -> Sequence[Proposal] | None:
        """What a crowd in this seat may vote for now, of which the first 12 are offered: nothing while it
        must wait. With None, as in any game that seals, the host cannot seat a crowd. By default they are
        the seat's legal moves, if the rules list them."""
        if not table.lists_moves:
            return None
        return [_in_words(move) for move in table.listed(seat)] if table.begun else []


def _in_words(move: Action | Proposal) -> Proposal:
    """Such as "Play: card 7", for a move that has no label of its own."""
    if isinstance(move, Proposal):
        return move
    fields = to_json(move)
    name = fields.pop("type").replace("_", " ").capitalize()
    details = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in fields.items())
    return Proposal(f"{name}: {details}" if details else name, move)


class Deals(_Part):
    """Makes a simulation repeatable, for a variant whose `open` deals at random."""

    def seeded_deals(self, options: JsonObject) -> Callable[[bytes], Opening]:
        """A function that deals a game from 32 random bytes, and the same game from the same bytes. Read
        content here, and not in the function. By default every game starts from what `open` gives."""
        opening = self.open(options, staff=True)
        if opening.setup != self.open(options, staff=True).setup:
            advice = "Draw from `context.dice` in the rules' `start`, or define `seeded_deals`."
            raise Invalid("unseeded", f"The `open` of {self.title} deals at random, with no seed. {advice}")
        return lambda seed: opening


class Forks(_Part):
    """Lets a player start a new room from any moment of a game."""

    def fork(self, table: Table, options: JsonObject) -> Opening:
        """A room that starts from this table's position, under the same rules."""
        raise Refusal("no_forks", f"{self.title} cannot be forked.")


class Rounds(_Part):
    """How a gathering deals, follows and scores a round. Any variant can be played as one."""

    # Actions that a page sends by itself, or that only say who is there. Alone, they earn no points.
    automatic: ClassVar[tuple[type[Action], ...]] = ()

    def open_round(self, options: JsonObject, table_size: int) -> Opening:
        """The opening that every table of a round gets. Leave out of its setup any name or number by which
        a player could look up the solution."""
        return self.open(options, staff=False)

    def score(self, table: Table, seat: int) -> int:
        """A seat's points in a gathering, once the game is over or its round has stopped it. `rebuild` and
        `verify` work them out again, so they must follow from the table alone.

        By default a winner gets full marks, and anybody else a share for each player whom they beat."""
        if table.match is None:
            return FULL_MARKS if table.status == "won" else 0
        results = table.results or ()
        own = next((result for result in results if result.seat == seat), None)
        if own is None or own.won:
            return FULL_MARKS if own else 0
        return FULL_MARKS * sum(other.rank > own.rank for other in results) // max(1, len(results) - 1)

    def progress(self, table: Table) -> Progress | None:
        """For a gathering's projector, where tables that are still playing the same deal can see it."""
        return None

    def pitfall(self, tables: Sequence[Table]) -> Pitfall | None:
        """For a gathering's host: the mistake that most of these tables have made. It may be slow."""
        return None


class Records(_Part):
    """What counts in a player's record, and the game's own tables that are derived from logs."""

    def deal(self, table: Table) -> str | None:
        """For a game in which a player can meet one puzzle twice: text that identifies the puzzle. That
        player's later rooms with the same text count as practice. Only its hash is stored."""
        return None

    def helped(self, table: Table) -> bool:
        """Whether this room's own log shows any help so far, so that a win would not be clean."""
        return table.opening.parent is not None

    def note_ending(self, table: Table) -> None:
        """For derived tables of the game's own: an attempt has just ended. It runs in the write path, so it
        must be quick, and `rebuild` calls it again for every ending, so a repeat must do no harm."""


class Answers(_Part):
    """For actions that need something worked out by the server, such as a hint."""

    # Actions that go through `answer` before the rules see them.
    answered: ClassVar[tuple[type[Action], ...]] = ()
    # By rules version: what an audit uses to work out again the labels and answers that the server supplied.
    referees: ClassVar[Mapping[str, type[Referee]]] = {}

    def answer(self, table: Table, seat: int, action: Action) -> Action:
        """Fill in an action's `answer`. It may be slow: it runs outside the write path, so the table may
        have moved on by the time the rules see the result."""
        return action


class TimedAction(NamedTuple):
    """An action that the server sends for a player at a set time. See `TimedActions`."""

    at: int  # in milliseconds since 1970
    seats: Sequence[int]  # it is sent for the first of these that a person holds, if any
    action: Action


class TimedActions(_Part):
    """For plain rules in which a player says that time is up. GameRules have `deadline` instead."""

    def timed_action(self, table: Table) -> TimedAction | None:
        """What the server is to send for a player, unless another event comes first."""
        return None


class TypedText(_Part):
    """Controls the words that players type, in actions and in chat."""

    def screen(self, action: Action) -> None:
        """Refuse a new action before the rules see it. Replay never asks, so a check here may grow stricter
        with no new rules version. It runs in the write path, and must be quick."""

    def names_at(self, table: Table) -> Sequence[str]:
        """The names that players have typed into the game. They are saved with a report of the room, and
        an obscene one keeps the room off the site's TV page. Anybody may read them."""
        return ()

    def allows_text(self, table: Table) -> bool:
        """Whether the players may write to each other now. They can always react."""
        return True
