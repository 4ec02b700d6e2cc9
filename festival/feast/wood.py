"""What the wood hides, and the true things that can be said of it."""

from itertools import permutations
from typing import Annotated, Literal

from msgspec import Meta, Struct

TREES, BUSHES = (0, 1, 2), (3, 4, 5)
SPOTS = TREES + BUSHES
MAX_STOCK = 60

Crop = Literal["mushrooms", "berries"]
Size = Literal["rich", "fair", "thin"]
SpotIndex = Annotated[int, Meta(ge=0, lt=len(SPOTS))]
Stock = Annotated[int, Meta(ge=0, le=MAX_STOCK)]

SIZES: tuple[Size, ...] = ("rich", "fair", "thin")
SPOTS_OF: dict[Crop, tuple[int, ...]] = {"mushrooms": TREES, "berries": BUSHES}


def crop_of(spot: int) -> Crop:
    return "mushrooms" if spot in TREES else "berries"


class Stocks(Struct, frozen=True, forbid_unknown_fields=True):
    """One tree and one bush begin with each of these. Everybody knows the numbers, but not the places."""

    rich: Stock
    fair: Stock
    thin: Stock

    def of(self, size: Size) -> int:
        return self.rich if size == "rich" else self.fair if size == "fair" else self.thin


class Wood(Struct, frozen=True, forbid_unknown_fields=True):
    sizes: tuple[Size, ...]  # by spot
    poisonous: SpotIndex


WOODS = tuple(
    Wood(trees + bushes, poisonous)
    for trees in permutations(SIZES)
    for bushes in permutations(SIZES)
    for poisonous in TREES
)

ClueKind = Literal["more", "is", "is_not", "safe", "poison_is", "poison_is_not"]


class Clue(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: ClueKind
    spot: SpotIndex | None = None
    other: SpotIndex | None = None
    size: Size | None = None

    def holds(self, wood: Wood) -> bool:
        size = wood.sizes[wood.poisonous if self.spot is None else self.spot]
        if self.other is not None:
            return SIZES.index(size) < SIZES.index(wood.sizes[self.other])
        if self.kind == "safe":
            return self.spot != wood.poisonous
        return (size == self.size) == (self.kind in ("is", "poison_is"))

    def text(self, names: list[str]) -> str:
        subject = "The poisonous tree" if self.spot is None else f"The {names[self.spot]}"
        if self.other is not None:
            return f"{subject} is richer than the {names[self.other]}."
        if self.kind == "safe":
            return f"{subject} is not poisonous."
        return f"{subject} is {'' if self.kind in ('is', 'poison_is') else 'not '}the {self.size} one."


CLUES = (
    *(Clue("more", spot, other) for row in (TREES, BUSHES) for spot, other in permutations(row, 2)),
    *(Clue("is", spot, size=size) for spot in SPOTS for size in SIZES),
    *(Clue("is_not", spot, size=size) for spot in SPOTS for size in SIZES),
    *(Clue("safe", spot) for spot in TREES),
    *(Clue("poison_is", size=size) for size in SIZES),
    *(Clue("poison_is_not", size=size) for size in SIZES),
)
