"""What a page needs in order to draw a game without knowing its rules."""

from datetime import date
from typing import Literal

from msgspec import Struct

from toadstool.rules import View
from toadstool_games.spilled.engine.actions import Answer, Move
from toadstool_games.spilled.engine.board import Board, Critter, Status
from toadstool_games.spilled.engine.forecast import forecast
from toadstool_games.spilled.engine.setup import Difficulty, Mode
from toadstool_games.spilled.engine.versions import Version

# move: play (or wait). pick: choose the critter. place: choose the area for the picked critter.
Task = Literal["move", "pick", "place", "vote"]
Standing = Literal[Status, "closed"]  # only Hands can be closed before its end


class CritterView(Struct, frozen=True):
    id: int
    kind: str
    baskets: int
    time: int

    @classmethod
    def of(cls, critter: Critter) -> "CritterView":
        return cls(critter.who.id, critter.who.kind, critter.baskets, critter.time)


class AreaView(Struct, frozen=True):
    kind: str
    mushrooms: int
    critters: tuple[CritterView, ...]


class BoardView(Struct, frozen=True):
    """A board as JSON, naming cards by kind."""

    day: int
    status: Status
    queue: tuple[CritterView, ...]
    areas: tuple[AreaView, ...]
    forecast: tuple[int, ...]  # by area, what the placed critters will still gather if nobody else is played

    @classmethod
    def of(cls, board: Board) -> "BoardView":
        areas = tuple(
            AreaView(area.card.kind, area.mushrooms, tuple(map(CritterView.of, area.critters)))
            for area in board.areas
        )
        return cls(board.day, board.status, tuple(map(CritterView.of, board.queue)), areas, forecast(board))


class CritterFace(Struct, frozen=True):
    """A critter's card as printed, with one sentence a trait."""

    name: str
    art: str
    baskets: int
    time: int
    text: tuple[str, ...]


class AreaFace(Struct, frozen=True):
    name: str
    art: str
    room: int
    text: tuple[str, ...]


class Faces(Struct, frozen=True):
    """Cards by kind."""

    critters: dict[str, CritterFace]
    areas: dict[str, AreaFace]


class Awaiting(Struct, frozen=True):
    """Who must do what. In `vote`, those who are not listed may still change their vote."""

    task: Task
    seats: tuple[int, ...]
    # From this time, in milliseconds since 1970, anyone may do it in their place or close the vote.
    takeover_at: int | None = None
    tie_breaker: int | None = None


class Choice(Struct, frozen=True):
    """A seat's vote or suggestion."""

    seat: int
    critter: int | None
    area: int | None


class HintView(Struct, frozen=True):
    level: int
    answer: Answer


class Haul(Struct, frozen=True):
    """What a critter has gathered in this line. A summoned copy's haul is its own."""

    id: int
    kind: str
    mushrooms: int


class Result(Struct, frozen=True, omit_defaults=True):
    rewinds: int
    hints: int
    forked: bool
    clean: bool  # no rewind, hint, fork or meter so far
    metered: bool = False  # spectators have been offered the count of winning lines


class LessonView(Struct, frozen=True):
    slug: str
    title: str
    before: str
    after: str | None  # it gives the answer away, so it comes with the win
    stars: int


class GameView(View, frozen=True):
    turn: int
    day: int
    status: Status
    queue: tuple[CritterView, ...]  # the first two are the hand
    areas: tuple[AreaView, ...]
    forecast: tuple[int, ...]  # as in a BoardView
    cards: Faces
    spilled: tuple[int, ...]  # each area's mushrooms in the deal
    line: tuple[Move, ...]  # the days played so far; each from `first_day` can be rewound to
    daily_hauls: tuple[int, ...]  # mushrooms gathered on each of those days
    hauls: tuple[Haul, ...]
    moves: tuple[Move, ...]  # legal now
    mode: Mode
    awaiting: Awaiting | None
    pick: int | None  # in `split`, the hand slot that has been picked
    picked_by: int | None
    votes: tuple[Choice, ...]
    suggestions: tuple[Choice, ...]
    hint: HintView | None  # the fullest one given for this board
    rewinders: tuple[int, ...]  # the seats that may rewind now
    result: Result
    difficulty: Difficulty | None
    winning_lines: int | None
    title: str | None
    pack: str | None
    seed: str | None
    daily: date | None
    tutorial: bool
    playtest: bool
    rules: Literal["spilled/1"] = "spilled/1"
    closable_at: int | None = None  # when the vote can be closed, which takes at least one vote
    away: tuple[int, ...] = ()  # the seats that the others are playing on without
    displaced: int | None = None  # the seat whose move an arrival has just taken, which may `keep_turn`
    first_day: int = 1  # a lesson or a run's position begins later, and no rewind goes behind that
    lesson: LessonView | None = None
    run: int | None = None  # the position's number in an endgame run
    archive: bool = False  # a daily that is outside the streak
    level: int | None = None  # from 1 to 7, if the deal has been rated


class AreaSummary(Struct, frozen=True):
    name: str
    art: str
    mushrooms: int
    spilled: int
    critters: tuple[str, ...]  # their art


class Summary(Struct, frozen=True):
    """What the lobby and a player's history keep of a game."""

    day: int
    status: Standing
    areas: tuple[AreaSummary, ...]
    mode: Literal[Mode, "hands"]
    result: Result
    difficulty: Difficulty | None
    title: str | None
    pack: str | None
    daily: date | None
    tutorial: bool
    playtest: bool
    rules: Version = "spilled/1"  # which the oldest stored summaries do not say
    places: int | None = None  # in Hands
    lesson: str | None = None  # its slug
    run: int | None = None
    archive: bool = False  # a daily that is outside the streak
