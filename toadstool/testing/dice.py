"""Dice whose outcomes a test can read and choose."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import msgspec

from toadstool.rules import Dice

T = TypeVar("T")


class BadDice(AssertionError):
    """The dice are loaded with something that they cannot give."""


class LoadedDice(Dice):
    """Each `roll`, `shuffle` or `sample` gives the next of `loaded`, and is fair once those run out.

    A roll takes a number. A shuffle or a sample takes the items that are to come first, or their JSON.
    """

    __slots__ = ("_loaded", "outcomes")

    def __init__(self, source: Callable[[int], int], loaded: Iterable[Any] = ()) -> None:
        super().__init__(source)
        self._loaded = list(loaded)
        self.outcomes: list[Any] = []

    def roll(self, sides: int = 6) -> int:
        rolled: int = self._next(super().roll(sides))
        if type(rolled) is not int or not 1 <= rolled <= sides:
            raise BadDice(f"A die with {sides} sides cannot be loaded to give {rolled}.")
        self.outcomes.append(rolled)
        return rolled

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        taken = super().sample(items, count)
        if (first := self._next(taken)) is not taken:
            rest = list(items)
            if not isinstance(first, Sequence) or len(first) > count:
                raise BadDice(f"The rules take {count} items, so the dice cannot give {first}.")
            chosen = [rest.pop(_place_of(item, rest)) for item in first]
            taken = [*chosen, *rest][:count]
        self.outcomes.append(list(taken))
        return taken

    def _next(self, fair: Any) -> Any:
        used = len(self.outcomes)
        return self._loaded[used] if used < len(self._loaded) else fair


def as_json(item: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(item, enc_hook=repr))


def _place_of(wanted: Any, items: list[Any]) -> int:
    if wanted in items:
        return items.index(wanted)
    for place, item in enumerate(items):
        if as_json(item) == wanted:
            return place
    raise BadDice(f"The dice cannot give {wanted!r}: it is not among {items}.")
