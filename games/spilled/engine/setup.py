"""What event 0 holds: everything that a game will ever need."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct

from toadstool.rules import Natural
from toadstool_games.spilled.engine.actions import DAYS, Move
from toadstool_games.spilled.engine.board import Board, Critter, Status
from toadstool_games.spilled.engine.cards import Deal
from toadstool_games.spilled.engine.rating import Rating

MAX_LABEL_LENGTH = 200
MAX_SENTENCE_LENGTH = 300

Mode = Literal["turns", "split", "vote", "free"]
Difficulty = Literal["easy", "medium", "hard", "expert"]
Label = Annotated[str, Meta(max_length=MAX_LABEL_LENGTH)]
Sentence = Annotated[str, Meta(max_length=MAX_SENTENCE_LENGTH)]


class StoredCritter(Struct, frozen=True, forbid_unknown_fields=True):
    id: int
    kind: str
    baskets: int
    time: int


class StoredArea(Struct, frozen=True, forbid_unknown_fields=True):
    kind: str
    mushrooms: int
    critters: tuple[StoredCritter, ...]


class StoredBoard(Struct, frozen=True, forbid_unknown_fields=True):
    """A board as a log holds it. Unlike a view of one, it can never gain a field."""

    day: int
    status: Status
    queue: tuple[StoredCritter, ...]
    areas: tuple[StoredArea, ...]

    @classmethod
    def of(cls, board: Board) -> "StoredBoard":
        areas = (StoredArea(area.card.kind, area.mushrooms, _stored(area.critters)) for area in board.areas)
        return cls(board.day, board.status, _stored(board.queue), tuple(areas))


def _stored(critters: tuple[Critter, ...]) -> tuple[StoredCritter, ...]:
    return tuple(StoredCritter(each.who.id, each.who.kind, each.baskets, each.time) for each in critters)


class Start(Struct, frozen=True, forbid_unknown_fields=True):
    """A fork's starting board, with the moves that prove that the deal leads to it."""

    moves: Annotated[tuple[Move, ...], Meta(max_length=DAYS)]
    board: StoredBoard


class Teaching(Struct, frozen=True, forbid_unknown_fields=True):
    """A lesson's words, as they were when the room was opened."""

    slug: Label
    title: Label
    before: Sentence
    after: Sentence


class Setup(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    deal: Deal
    mode: Mode
    start: Start | None = None  # only in a fork, a lesson or a run
    # True in all but the first release's rooms. The others then wait for an absent player only once, and a
    # newcomer does not take over a move whose critter has been picked.
    plays_on: bool = False
    # From here to `playtest`, the fields only describe the game. They never change how it plays.
    difficulty: Difficulty | None = None
    winning_lines: Natural | None = None
    title: Label | None = None
    pack: Label | None = None
    seed: Label | None = None
    daily: date | None = None
    tutorial: bool = False
    playtest: bool = False
    # The seat that plays the first day. If it is empty, the next one does.
    first: Natural = 0
    # In a lesson or an endgame run, `start` is the puzzle itself, so a rewind cannot go back past it.
    lesson: Teaching | None = None
    # The position's number in an endgame run, whose first attempt gets no help.
    run: Natural | None = None
    # Only descriptive: the daily was begun after its date, so it does not count for the streak.
    archive: bool = False
    # Only descriptive: if present, `difficulty` was set by this level and not by the winning lines.
    rating: Rating | None = None

    @property
    def level(self) -> int | None:
        return self.rating.level if self.rating else None

    @property
    def forked(self) -> bool:
        return self.start is not None and self.lesson is None and self.run is None

    @property
    def first_day(self) -> int:
        """The earliest morning that a rewind can reach."""
        return 1 if self.start is None or self.forked else len(self.start.moves) + 1
