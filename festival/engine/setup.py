"""A preset as event 0 holds it: all the content that one festival will ever need."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from toadstool.rules import Dice

CONTENT = 3  # the highest satisfaction; the lowest is 0
TREES = 3

MAX_GUESTS = 100
MAX_SPECIES = 40
MAX_NAMES = 500
MAX_STARTING_FOOD = 999
MAX_FORAGES = 999
MAX_ODDS = 1000

Food = Literal["mushroom", "berry", "poisonous"]
Taste = Literal["mushrooms", "berries", "both"]

Key = Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,40}$(?!\n)")]
Satisfaction = Annotated[int, Meta(ge=0, le=CONTENT)]
Count = Annotated[int, Meta(ge=0)]


class Features(Struct, frozen=True, forbid_unknown_fields=True):
    berries: bool
    animals: bool
    tastes: bool
    pets: bool
    trees: bool
    poison: bool


class Chance(Struct, frozen=True, forbid_unknown_fields=True):
    """An exact fraction, as logs hold only integers."""

    times: Annotated[int, Meta(ge=1, le=MAX_ODDS)]
    out_of: Annotated[int, Meta(ge=1, le=MAX_ODDS)]

    def happens(self, dice: Dice) -> bool:
        return dice.choose(self.out_of) < self.times


class Odds(Struct, frozen=True, forbid_unknown_fields=True):
    mushroom: Chance  # not used when there are trees
    berry: Chance
    poison: Chance  # among the mushrooms that are found


class Spread(Struct, frozen=True, forbid_unknown_fields=True):
    """The food on the table. `mushrooms` leaves out the poisonous ones."""

    mushrooms: Count
    berries: Count
    poisonous: Count

    def count(self, food: Food) -> int:
        if food == "mushroom":
            return self.mushrooms
        return self.berries if food == "berry" else self.poisonous

    def plus(self, food: Food, amount: int) -> "Spread":
        return Spread(
            self.mushrooms + (amount if food == "mushroom" else 0),
            self.berries + (amount if food == "berry" else 0),
            self.poisonous + (amount if food == "poisonous" else 0),
        )


class Species(Struct, frozen=True, forbid_unknown_fields=True):
    key: Key
    name: str
    picture: Key
    likes: Taste
    resistant: bool


class StartingGuest(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A friend, or an animal if it has a species. Its id is its place in the list, counted from 1."""

    name: str
    satisfaction: Satisfaction
    species: Key | None = None
    likes: Taste | None = None  # for a friend; an animal has its species' taste
    pet: int | None = None  # the id of a friend's favourite animal


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    preset: Key
    title: str
    features: Features
    odds: Odds
    table: Spread
    guests: Annotated[tuple[StartingGuest, ...], Meta(max_length=MAX_GUESTS)]
    species: Annotated[tuple[Species, ...], Meta(max_length=MAX_SPECIES)]
    names: Annotated[tuple[str, ...], Meta(max_length=MAX_NAMES)]
    # A budget makes the festival a challenge, which has a fixed guest list and can be won or lost.
    forages: Annotated[int, Meta(ge=1, le=MAX_FORAGES)] | None

    def species_called(self, key: str) -> Species | None:
        return next((species for species in self.species if species.key == key), None)
