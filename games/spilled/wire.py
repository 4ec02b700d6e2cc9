"""The shapes of Spilled's room options and of its own routes."""

import datetime as dt
from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from toadstool.game import NOT_IN_FORMS
from toadstool.server import Visibility
from toadstool_games.spilled.engine.actions import Move
from toadstool_games.spilled.engine.cards import Puzzle
from toadstool_games.spilled.engine.setup import Difficulty, Mode
from toadstool_games.spilled.engine.views import Faces, Result, Standing, Summary
from toadstool_games.spilled.hands.review import HandsPostMortem
from toadstool_games.spilled.hands.setup import FEWEST_PLACES, Level, Places
from toadstool_games.spilled.puzzles.reports import Outcome, PostMortem

_MODE = Meta(
    title="How a team moves",
    extra_json_schema={
        "x-labels": {
            "turns": "Take turns",
            "split": "Split each move",
            "vote": "Vote",
            "free": "Anyone moves",
        }
    },
)


class PuzzleOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """Choose one source: `puzzle`, `authored`, `daily`, `tutorial`, `lesson`, or any of `difficulty`,
    `seed` and `pack`. With none, an easy puzzle is dealt from the classic pack."""

    mode: Annotated[Mode, _MODE] = "turns"
    difficulty: Annotated[Difficulty, Meta(title="Difficulty")] | UnsetType = UNSET
    seed: Annotated[str | int, NOT_IN_FORMS] | UnsetType = UNSET
    pack: Annotated[str, NOT_IN_FORMS] | UnsetType = UNSET
    puzzle: Annotated[dict[str, Any], NOT_IN_FORMS] | UnsetType = UNSET
    authored: Annotated[str | int, NOT_IN_FORMS] | UnsetType = UNSET  # a slug or an id
    daily: Annotated[bool | dt.date, NOT_IN_FORMS] = False  # `true` is today in UTC
    # With `daily`: outside the streak, though the date is still today somewhere.
    archive: Annotated[bool, NOT_IN_FORMS] = False
    tutorial: Annotated[bool, NOT_IN_FORMS] = False
    lesson: Annotated[str, NOT_IN_FORMS] | UnsetType = UNSET  # a slug


class HandsOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """In a request that names no variant, `"mode": "hands"` asks for this one."""

    seats: Annotated[Places, Meta(title="Players")] = FEWEST_PLACES
    difficulty: Annotated[Level, Meta(title="Difficulty")] = "easy"
    pack: Annotated[str, NOT_IN_FORMS] | UnsetType = UNSET
    mode: Annotated[Literal["hands"], NOT_IN_FORMS] = "hands"


class ForkOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """A fork keeps its parent's mode unless it names another."""

    mode: Mode | None = None


class NextOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """What the host may change on playing again."""

    difficulty: Difficulty | None = None
    mode: Literal[Mode, "hands"] | None = None
    lesson: str | None = None  # a slug. It decides the whole game, so it goes with neither of the others.


class PackView(Struct):
    """`id` is the value for the room option `pack`. A pack needs a critter and an area to be `dealable`."""

    id: str
    name: str
    description: str
    dealable: bool
    cards: Faces


class Collection(Struct):
    packs: list[PackView]


class AuthoredView(Struct):
    """`slug` is the value for the room option `authored`."""

    id: int
    slug: str
    title: str
    difficulty: Difficulty
    level: int | None = None


class Library(Struct):
    """The published puzzles, and how large an uploaded one may be."""

    puzzles: list[AuthoredView]
    max_upload_bytes: int


class CheckedPuzzle(Struct):
    """`puzzle` is the value for the room option of that name. If it cannot be won it has no difficulty.
    Here `difficulty` goes by the winning lines, as in `solve`, and `level` by the ladder."""

    puzzle: Puzzle
    cards: Faces
    winnable: bool
    winning_lines: int
    difficulty: Difficulty | None
    level: int | None = None


class Streak(Struct):
    """Consecutive dailies won, outside the archive. Today's does not break the run until the day is over."""

    current: int
    best: int


class DailyGame(Struct):
    """In `summary`, a win's `result.clean` is the reader's own. They are not `seated` if they have left."""

    room: str
    summary: Summary
    seated: bool = True


class DailyRequest(Struct, forbid_unknown_fields=True):
    """`visibility` and `archive`, as in the options, are for a room that has to be opened."""

    visibility: Visibility = "public"
    date: dt.date | None = None
    archive: bool = False


class Today(Struct):
    """`mine` is the reader's first game of this date's puzzle, or their first win of it. The date ends in UTC
    at `changes_at`, and is `over` once it has ended everywhere."""

    date: dt.date
    now: datetime
    changes_at: datetime
    mine: DailyGame | None
    streak: Streak
    difficulty: Difficulty | None = None
    level: int | None = None
    over: bool = False


class DayPlayed(Struct):
    date: dt.date
    status: Standing
    archive: bool


class Archive(Struct):
    """Any date from `first` on can be played, once it has begun somewhere."""

    first: dt.date
    played: list[DayPlayed]


class FirstAttempt(Struct, frozen=True):
    """Won on `day`, with no help or with some. Or else lost by the `move` of that day, which left no way to
    win."""

    ending: Literal["clean", "helped", "lost"]
    day: int
    move: str | None


class CrowdDay(Struct):
    """How many won on this day of the week, and how many left the winning path on it."""

    day: int
    clean: int
    helped: int
    lost: int


class CrowdSlip(Struct):
    day: int
    move: str
    players: int


class Crowd(Struct):
    """Each player's first ending, unless they knew the deal. `slips` are the commonest losing moves. While
    it is `counting`, some endings are still to be added."""

    date: dt.date
    players: int
    days: list[CrowdDay]
    slips: list[CrowdSlip]
    mine: FirstAttempt | None
    counting: bool


class RivalOutcome(Struct):
    status: Standing
    day: int
    mushrooms_left: int
    result: Result


class Rival(Struct):
    """Their `first` ending, and the last of any `later` ones. It was `practice` if they knew the deal."""

    name: str
    you: bool
    finished: bool
    practice: bool
    first: RivalOutcome | None
    later: RivalOutcome | None


class Challenge(Struct):
    """The page /deal?code=CODE. `room` is the reader's own. They see the `rivals` once they have one, and
    their endings once they have `finished` there."""

    code: str
    sender: str
    difficulty: Difficulty | None
    title: str | None
    daily: dt.date | None
    places: int | None
    room: str | None
    finished: bool
    rivals: list[Rival]


class Challenges(Struct):
    results: list[Challenge]
    may_send: bool = False  # of a room: whether you can make a link to its deal


class Accept(Struct, forbid_unknown_fields=True):
    """As for a daily. Any other deal is never public: it is unlisted instead."""

    visibility: Visibility = "public"
    archive: bool = False


class Tally(Struct):
    """`played` counts finished attempts, and `clean` the wins at first sight, with no help in any room."""

    difficulty: Difficulty
    played: int
    won: int
    clean: int


class Record(Struct):
    results: list[Tally]
    streak: Streak


class Lesson(Struct):
    """A winning line for the tutorial's puzzle."""

    line: tuple[Move, ...]


class TrailLesson(Struct):
    """`slug` is the value for the room option `lesson`. `stars` is the reader's best: 0 until they win."""

    slug: str
    title: str
    chapter: str
    art: str
    stars: int


class Trail(Struct):
    """`next_lesson` is the slug of the first that the reader has not won."""

    results: list[TrailLesson]
    next_lesson: str | None


class EndgameRun(Struct):
    """`solved` counts the wins of the run under way, and `room` is its position in play, if one is open.
    Between runs, `missed` is the room that ended the last one, after `last` wins."""

    solved: int = 0
    best: int = 0
    room: str | None = None
    missed: str | None = None
    last: int | None = None


class Previews(Struct):
    """What each legal move would do to the board of this `turn`."""

    turn: int
    outcomes: tuple[Outcome, ...]


class Meter(Struct):
    """The winning lines that were left on each morning of the present line, from day 1."""

    mornings: list[int]


class Review(PostMortem, frozen=True):
    """The post-mortem of the attempt that had ended by event `seq`. `mornings` gives, for each of `days`,
    an event to fork from; it is null for a day that was played before this room was forked."""

    seq: int
    mornings: tuple[int | None, ...]


class HandsReview(HandsPostMortem, frozen=True):
    """The post-mortem of a game of Hands. `seq` and `mornings` are as in a Review."""

    seq: int
    mornings: tuple[int | None, ...]
