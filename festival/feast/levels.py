"""What the dealer is given: a level, and the spots and guests to draw from."""

from msgspec import Struct

from toadstool_festival.feast.setup import Likes, Spot
from toadstool_festival.feast.wood import Stocks


class Wave(Struct, frozen=True):
    round: int
    patience: int


class Serving(Struct, frozen=True):
    """A level's numbers for one size of table."""

    places: int
    guests: int
    pins: int
    effort: int  # per cent of its rounds that a team which knows everything must work
    stocks: Stocks


class Character(Struct, frozen=True):
    name: str
    likes: Likes
    picture: str | None = None  # an animal's
    resistant: bool = False
    pet: str | None = None  # a name


class Level(Struct, frozen=True):
    key: str
    title: str
    waves: tuple[Wave, ...]  # in order
    servings: tuple[Serving, ...]  # for 1 place, 2 places and so on
    trees: tuple[Spot, ...]
    bushes: tuple[Spot, ...]
    cast: tuple[Character, ...]
