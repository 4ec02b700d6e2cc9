"""Auditable chance: every draw follows from a secret that event 0 commits to."""

import hashlib
import hmac
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

from toadstool.kernel.refusal import Refusal

T = TypeVar("T")

DRAW_BYTES = 6
SEED_DRAWS = 5  # 240 bits, which is more than the orders of a 52-card deck need
_WORD = 2**64


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def draw(secret: bytes, number: int) -> int:
    """A room's draw number `number`, counted from 0."""
    return int.from_bytes(hmac.digest(secret, str(number).encode(), "sha256")[:DRAW_BYTES], "big")


class Dice:
    """The only source of chance for rules, which get it as `context.dice`. The log records what it draws.

    `choose` makes one draw each time. `shuffle`, `sample` and `roll` share one seed of five draws, however
    often they are called, so even several decks fit in a sealed event. docs/log.md fixes their algorithm.
    """

    __slots__ = ("_source", "_words", "drawn")

    def __init__(self, source: Callable[[int], int]) -> None:
        self._source = source
        self._words: Iterator[int] | None = None
        self.drawn: list[int] = []

    @classmethod
    def from_secret(cls, secret: bytes, first: int = 0) -> "Dice":
        return cls(lambda index: draw(secret, first + index))

    @classmethod
    def recorded(cls, draws: Sequence[int]) -> "Dice":
        return cls(draws.__getitem__)

    def choose(self, among: int) -> int:
        """A number from 0 to `among` - 1."""
        return self._draw() % among

    def roll(self, sides: int = 6) -> int:
        """A number from 1 to `sides`."""
        return 1 + self._below(sides)

    def shuffle(self, items: Sequence[T]) -> list[T]:
        """A new list of the items, in random order."""
        return self.sample(items, len(items))

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """`count` of the items, in random order, and none twice."""
        if isinstance(items, set | frozenset):
            raise TypeError("A set has another order in each process. Pass sorted(items).")
        pool = list(items)
        if not 0 <= count <= len(pool):
            raise ValueError(f"Cannot take {count} of {len(pool)} items.")
        for place in range(count):
            other = place + self._below(len(pool) - place)
            pool[place], pool[other] = pool[other], pool[place]
        return pool[:count]

    def _below(self, limit: int) -> int:
        if not 1 <= limit <= _WORD:
            raise ValueError(f"A die has from 1 to 2**64 sides, not {limit}.")
        if self._words is None:
            self._words = _words(self._draw() for _ in range(SEED_DRAWS))
        # Words past the last whole multiple of `limit` would favour the low numbers.
        unbiased = _WORD - _WORD % limit
        while (word := next(self._words)) >= unbiased:
            pass
        return word % limit

    def _draw(self) -> int:
        try:
            number = self._source(len(self.drawn))
        except IndexError:
            raise Refusal("missing_draw", "The rules need more draws than the event records.") from None
        self.drawn.append(number)
        return number


def _words(draws: Iterable[int]) -> Iterator[int]:
    """An endless stream of 64-bit numbers that follows from the draws."""
    seed = b"".join(each.to_bytes(DRAW_BYTES, "big") for each in draws)
    blocks = (hmac.digest(seed, str(number).encode(), "sha256") for number in count())
    return (int.from_bytes(block[start : start + 8], "big") for block in blocks for start in range(0, 32, 8))
