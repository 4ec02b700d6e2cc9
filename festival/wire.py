"""The shapes that only the Festival's Django app uses."""

from msgspec import Struct

from toadstool_festival.feast.hindsight import Slip
from toadstool_festival.feast.setup import Clock, Places


class RoomOptions(Struct, forbid_unknown_fields=True):
    preset: str = "classic"
    # Only with the preset "feast":
    seats: Places | None = None  # 1 by default
    difficulty: str | None = None  # "easy" by default
    clock: Clock | None = None  # seconds a round
    guided: bool = False  # a solo deal, with advice in the view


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
