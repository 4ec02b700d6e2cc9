"""What event 0 holds. Only `critters` is sealed."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from toadstool.rules import Natural
from toadstool_games.spilled.engine.actions import DAYS, AreaIndex
from toadstool_games.spilled.engine.cards import AREAS, QUEUE_LENGTH, Cards, Location, Puzzle
from toadstool_games.spilled.engine.setup import Label, Teaching

FEWEST_PLACES, MOST_PLACES = 2, 4

Level = Literal["easy", "medium", "hard"]
Places = Annotated[int, Meta(ge=FEWEST_PLACES, le=MOST_PLACES)]
HandIndex = Annotated[int, Meta(ge=0, lt=QUEUE_LENGTH // FEWEST_PLACES)]
HandsMove = tuple[HandIndex, AreaIndex] | Literal["wait"]


class PublicSetup(Struct, frozen=True, kw_only=True, omit_defaults=True):
    places: Places
    cards: Cards  # the whole pack, so that it says nothing of the deal
    locations: Annotated[tuple[Location, ...], Meta(min_length=AREAS, max_length=AREAS)]
    creator: Natural = 0  # the place that seat 0 takes; place 0 has the first day
    # In a practice game, the days that were played before it began. None for a deal that nobody has seen.
    practice: Annotated[tuple[HandsMove, ...], Meta(max_length=DAYS - 1)] | None = None
    # The rest are labels, which the rules show but never act on.
    difficulty: Level | None = None
    pack: Label | None = None
    lesson: Teaching | None = None

    def __post_init__(self) -> None:
        if self.creator >= self.places:
            raise ValueError("`creator` must be one of the places")
        if not {place.type for place in self.locations} <= {card.kind for card in self.cards.areas}:
            raise ValueError("`locations` must name areas in `cards`")


class HandsSetup(PublicSetup, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # Indexes into `cards.critters`, which are short however long the names are.
    critters: Annotated[tuple[Natural, ...], Meta(min_length=QUEUE_LENGTH, max_length=QUEUE_LENGTH)]

    def __post_init__(self) -> None:
        super().__post_init__()
        if max(self.critters) >= len(self.cards.critters):
            raise ValueError("`critters` must be indexes into `cards.critters`")

    @classmethod
    def of(cls, puzzle: Puzzle, pack: Cards, places: int) -> "HandsSetup":
        kinds = [card.kind for card in pack.critters]
        critters = tuple(map(kinds.index, puzzle.critters))
        return cls(places=places, cards=pack, locations=puzzle.locations, critters=critters)
