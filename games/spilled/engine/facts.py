"""What happened, and why. Facts carry resulting values, so that a reader never has to do the sums."""

from typing import Literal

from msgspec import Struct

from toadstool.rules import Fact
from toadstool_games.spilled.engine.actions import Answer
from toadstool_games.spilled.engine.traits import Trigger

Stat = Literal["baskets", "time"]


class Who(Struct, frozen=True):
    """A critter. Its id lasts for the whole line: 0 to 7 in the deal's order, then each summoned copy."""

    id: int
    kind: str


class Cause(Struct, frozen=True, omit_defaults=True):
    """The trait behind a fact."""

    kind: str  # the card that has the trait
    trigger: Trigger
    id: int | None = None  # the critter that has it; none for an area
    subject: Who | None = None  # the critter that set it off, if that is not the trait's owner


# A day, in order


class Dawned(Fact, frozen=True, tag="dawned"):
    day: int


class Played(Fact, frozen=True, tag="played"):
    critter: Who
    slot: int
    area: int


class Waited(Fact, frozen=True, tag="waited"):
    """No area was open."""


class Passed(Fact, frozen=True, tag="passed"):
    """The critter went from the hand to the back of the queue."""

    critter: Who


class Gathered(Fact, frozen=True, tag="gathered"):
    critter: Who
    area: int
    amount: int
    mushrooms: int  # left in the area
    causes: tuple[Cause, ...] = ()  # the gathering rules that changed the amount


class Idled(Fact, frozen=True, tag="idled"):
    critter: Who
    area: int
    reason: Literal["trait", "no_baskets", "nothing_left"]
    cause: Cause | None = None


class Cleared(Fact, frozen=True, tag="cleared"):
    area: int
    critters: tuple[Who, ...]  # who went with it


class NightFell(Fact, frozen=True, tag="night_fell"):
    pass


class Moved(Fact, frozen=True, tag="moved"):
    critter: Who
    origin: int
    area: int
    cause: Cause


class Stayed(Fact, frozen=True, tag="stayed"):
    """A mover found no other area open."""

    critter: Who
    area: int
    cause: Cause


class Aged(Fact, frozen=True, tag="aged"):
    critter: Who
    time: int


class Rested(Fact, frozen=True, tag="rested"):
    """The critter did not age today."""

    critter: Who
    cause: Cause


class Ended(Fact, frozen=True, tag="ended"):
    status: Literal["won", "lost"]


# At any point in a day


class Changed(Fact, frozen=True, tag="changed"):
    critter: Who
    stat: Stat
    by: int  # 0 if a limit or a shield stopped it
    value: int
    cause: Cause
    rewrites: tuple[Cause, ...] = ()


class Summoned(Fact, frozen=True, tag="summoned"):
    critter: Who
    area: int
    baskets: int
    time: int
    cause: Cause


class Left(Fact, frozen=True, tag="left"):
    """The critter's time ran out."""

    critter: Who
    area: int


class Fizzled(Fact, frozen=True, tag="fizzled"):
    """A chain of reactions reached its limit, and this one was the first to be skipped."""

    area: int
    cause: Cause


# Around the table


class TookOver(Fact, frozen=True, tag="took_over"):
    """The event's seat acted in place of players who had run out of time."""

    seats: tuple[int, ...]


class Picked(Fact, frozen=True, tag="picked"):
    critter: Who
    slot: int


class Voted(Fact, frozen=True, tag="voted"):
    critter: Who
    slot: int
    area: int


class Decided(Fact, frozen=True, tag="decided"):
    """A vote is over. The day's facts follow."""

    votes: int  # for the winning move
    tie_breaker: int | None = None  # the seat whose vote broke a tie


class Suggested(Fact, frozen=True, tag="suggested"):
    """With neither a critter nor an area, the suggestion was withdrawn."""

    critter: Who | None = None
    area: int | None = None


class Hinted(Fact, frozen=True, tag="hinted"):
    level: int
    answer: Answer
    critter: Who | None = None


class Rewound(Fact, frozen=True, tag="rewound"):
    day: int
    attempt: int  # the one that now begins


AnyFact = (
    Dawned | Played | Waited | Passed | Gathered | Idled | Cleared | NightFell | Moved | Stayed
    | Aged | Rested | Ended | Changed | Summoned | Left | Fizzled
    | TookOver | Picked | Voted | Decided | Suggested | Hinted | Rewound
)  # fmt: skip
