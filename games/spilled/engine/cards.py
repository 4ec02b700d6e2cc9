"""Cards and deals: the content that a game is played with."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from toadstool.rules import MAX_NAME_LENGTH
from toadstool_games.spilled.engine.traits import MAX_STAT, Trait, trait_problems

QUEUE_LENGTH = 8
AREAS = 3
ROOM = 3
MAX_MUSHROOMS = 999
MAX_CRITTER_TRAITS = 2
MAX_AREA_TRAITS = 1

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]


def kind_of(name: str) -> str:
    """What puzzles, states and facts call a card: its name in lower case, without stray spaces."""
    return " ".join(name.split()).lower()


class Card(Struct, frozen=True, dict=True, cache_hash=True, forbid_unknown_fields=True):
    name: Name
    art: Name

    @cached_property
    def kind(self) -> str:
        return kind_of(self.name)

    def _check(self, traits: Iterable[Trait], *, on_area: bool) -> None:
        if not self.kind or any(character < " " for character in self.name):
            raise ValueError("`name` must be one line of text, and not blank")
        for index, trait in enumerate(traits):
            for field, problem in trait_problems(trait, on_area=on_area).items():
                raise ValueError(f"`traits[{index}].{field}`: {problem.removesuffix('.')}")


class CritterCard(Card, frozen=True):
    baskets: Annotated[int, Meta(ge=0, le=MAX_STAT)]
    time: Annotated[int, Meta(ge=1, le=MAX_STAT)]
    traits: Annotated[tuple[Trait, ...], Meta(max_length=MAX_CRITTER_TRAITS)] = ()

    def __post_init__(self) -> None:
        self._check(self.traits, on_area=False)


class AreaCard(Card, frozen=True):
    room: Annotated[int, Meta(ge=1, le=ROOM)] = ROOM
    traits: Annotated[tuple[Trait, ...], Meta(max_length=MAX_AREA_TRAITS)] = ()

    def __post_init__(self) -> None:
        self._check(self.traits, on_area=True)


class Cards(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """Any collection of cards in which no two share a name."""

    critters: tuple[CritterCard, ...] = ()
    areas: tuple[AreaCard, ...] = ()

    def __post_init__(self) -> None:
        for kind, count in Counter(card.kind for card in (*self.critters, *self.areas)).items():
            if count > 1:
                raise ValueError(f"Two cards have the `name` {kind!r}")


class Location(Struct, frozen=True, forbid_unknown_fields=True):
    type: str
    mushrooms: Annotated[int, Meta(ge=1, le=MAX_MUSHROOMS)]


class Puzzle(Struct, frozen=True, forbid_unknown_fields=True):
    """A puzzle file in its clean form, naming cards by kind."""

    critters: Annotated[tuple[str, ...], Meta(min_length=QUEUE_LENGTH, max_length=QUEUE_LENGTH)]
    locations: Annotated[tuple[Location, ...], Meta(min_length=AREAS, max_length=AREAS)]


class Deal(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """A puzzle with exactly the cards that it names: all that the rules need."""

    puzzle: Puzzle
    cards: Cards

    def __post_init__(self) -> None:
        if {card.kind for card in self.cards.critters} != set(self.puzzle.critters):
            raise ValueError("`cards.critters` must be exactly the critters that the puzzle names")
        if {card.kind for card in self.cards.areas} != {place.type for place in self.puzzle.locations}:
            raise ValueError("`cards.areas` must be exactly the areas that the puzzle names")

    @classmethod
    def of(cls, puzzle: Puzzle, cards: Cards) -> "Deal":
        """Pick a puzzle's cards out of a larger collection."""
        places = {place.type for place in puzzle.locations}
        critters = tuple(card for card in cards.critters if card.kind in puzzle.critters)
        return cls(puzzle, Cards(critters, tuple(card for card in cards.areas if card.kind in places)))
