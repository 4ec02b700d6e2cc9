"""Deduction. What somebody knows is the set of woods that fit it, kept as one bit for each of WOODS."""

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from operator import and_

from toadstool_festival.feast.wood import CLUES, SIZES, SPOTS, WOODS, Clue, Size, Stocks, Wood

Knowledge = int


def _where(fits: Callable[[Wood], bool]) -> Knowledge:
    return sum(1 << index for index, wood in enumerate(WOODS) if fits(wood))


NOTHING = _where(lambda wood: True)
_TOLD = {clue: _where(clue.holds) for clue in CLUES}
_SIZED = [{size: _TOLD[Clue("is", spot, size=size)] for size in SIZES} for spot in SPOTS]
_POISONOUS = [NOTHING ^ _TOLD.get(Clue("safe", spot), NOTHING) for spot in SPOTS]


def told(clues: Iterable[Clue]) -> Knowledge:
    return reduce(and_, map(_TOLD.__getitem__, clues), NOTHING)


@lru_cache(maxsize=4096)
def seen(stocks: Stocks, spot: int, taken: int, empty: bool, tasted: bool | None) -> Knowledge:
    """What follows from the picking and the eating at one spot."""
    sizes = [size for size in SIZES if stocks.of(size) == taken or (stocks.of(size) > taken and not empty)]
    poison = NOTHING if tasted is None else _POISONOUS[spot] if tasted else NOTHING ^ _POISONOUS[spot]
    return poison & sum(_SIZED[spot][size] for size in sizes)


def size_odds(known: Knowledge, spot: int) -> dict[Size, float]:
    """The probability of each size that is still possible."""
    fitting = {size: known & woods for size, woods in _SIZED[spot].items()}
    return {size: woods.bit_count() / known.bit_count() for size, woods in fitting.items() if woods}


def poison_odds(known: Knowledge, spot: int) -> float:
    return (known & _POISONOUS[spot]).bit_count() / known.bit_count()


def suspects(known: Knowledge) -> list[int]:
    """The trees that may be the poisonous one."""
    return [spot for spot in SPOTS if known & _POISONOUS[spot]]
