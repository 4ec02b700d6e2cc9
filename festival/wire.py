"""The shapes that only the Festival's Django app uses."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from toadstool.game import NOT_IN_FORMS
from toadstool_festival.feast.hindsight import Slip
from toadstool_festival.feast.setup import Clock, Places


class SandboxOptions(Struct, forbid_unknown_fields=True):
    preset: Annotated[str, Meta(title="Preset", description="The key of one of this site's.")] = "classic"


class FeastOptions(Struct, forbid_unknown_fields=True):
    """In a request that names no variant, `"preset": "feast"` asks for this one."""

    seats: Annotated[Places | None, Meta(title="Players", description="One, unless you say.")] = None
    difficulty: Annotated[str | None, Meta(title="Difficulty", description="Easy, unless you say.")] = None
    clock: Annotated[Clock | None, Meta(title="Seconds for each round")] = None
    guided: Annotated[bool, Meta(title="Guided", description="A deal for one player, with advice.")] = False
    preset: Annotated[Literal["feast"], NOT_IN_FORMS] = "feast"


class PresetOffer(Struct):
    key: str
    title: str
    blurb: str


class PresetOffers(Struct):
    results: list[PresetOffer]


class LevelOffer(Struct):
    key: str
    title: str
    blurb: str
    best_stars: int  # the caller's, unguided; 0 if they have not won it


class LevelOffers(Struct):
    results: list[LevelOffer]


class FeastReview(Struct):
    """`slip` is null if the feast was perfect or ended early, or if no one round was at fault."""

    slip: Slip | None


class Record(Struct):
    """One player's festivals. Meals are the whole team's, and in a feast each filled order is one. Only
    challenges and feasts are won or lost."""

    festivals: int
    meals: int
    won: int
    lost: int
    feasts: int = 0  # finished
    stars: int = 0
