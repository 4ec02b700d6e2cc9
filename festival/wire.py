"""The shapes that only the Festival's Django app uses."""

from msgspec import Struct


class RoomOptions(Struct, forbid_unknown_fields=True):
    preset: str = "classic"


class PresetOffer(Struct):
    key: str
    title: str
    blurb: str


class PresetOffers(Struct):
    results: list[PresetOffer]


class Record(Struct):
    """One player's festivals. Meals are the whole team's; only challenges are won or lost."""

    festivals: int
    meals: int
    won: int
    lost: int
