"""A deal as event 0 holds it: all the content that one feast will ever need."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from toadstool_festival.feast.wood import SPOTS, Clue, Crop, SpotIndex, Stocks, Wood

MAX_PLACES = 6
MAX_GUESTS = 20
MAX_ROUNDS = 14
MAX_PINS = 12
MAX_CLUES = 6  # in one hand
SHORTEST_CLOCK, LONGEST_CLOCK = 15, 300  # seconds

SECRET_KEYS = ("wood", "clues", "witness")

Likes = Literal["mushrooms", "berries", "both"]
Slug = Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,40}$(?!\n)")]
Name = Annotated[str, Meta(min_length=1, max_length=40)]
Places = Annotated[int, Meta(ge=1, le=MAX_PLACES)]
Clock = Annotated[int, Meta(ge=SHORTEST_CLOCK, le=LONGEST_CLOCK)]
GuestIndex = Annotated[int, Meta(ge=0, lt=MAX_GUESTS)]
Rounds = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
Helping = Annotated[int, Meta(ge=0, le=999)]


class Choice(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one player does in one round."""

    kind: Literal["forage", "serve", "rest"]
    spot: SpotIndex | None = None
    guest: GuestIndex | None = None


REST = Choice("rest")


class Order(Struct, frozen=True, forbid_unknown_fields=True):
    mushrooms: Helping = 0
    berries: Helping = 0

    def of(self, crop: Crop) -> int:
        return self.mushrooms if crop == "mushrooms" else self.berries

    def plus(self, crop: Crop, amount: int) -> "Order":
        if crop == "mushrooms":
            return Order(self.mushrooms + amount, self.berries)
        return Order(self.mushrooms, self.berries + amount)

    @property
    def total(self) -> int:
        return self.mushrooms + self.berries


class Spot(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name  # as it reads after "the"
    picture: Slug


class Invitation(Struct, frozen=True, forbid_unknown_fields=True):
    """A guest. Their id is their index in the list."""

    name: Name
    picture: Slug | None  # an animal's; null for a friend
    resistant: bool
    companion: GuestIndex | None  # a friend's pet, or a pet's friend
    arrives: Rounds
    patience: Rounds
    order: Order


class FeastSetup(Struct, frozen=True, forbid_unknown_fields=True):
    difficulty: Slug
    title: Name
    places: Places
    pins: Annotated[int, Meta(ge=0, le=MAX_PINS)]
    stocks: Stocks
    spots: Annotated[tuple[Spot, ...], Meta(min_length=len(SPOTS), max_length=len(SPOTS))]  # trees first
    guests: Annotated[tuple[Invitation, ...], Meta(min_length=2, max_length=MAX_GUESTS)]
    # Sealed, as SECRET_KEYS says.
    wood: Wood
    clues: tuple[Annotated[tuple[Clue, ...], Meta(max_length=MAX_CLUES)], ...]  # by place
    witness: Annotated[tuple[tuple[Choice, ...], ...], Meta(max_length=MAX_ROUNDS)]  # a way to three stars
    clock: Clock | None = None
    guided: bool = False
