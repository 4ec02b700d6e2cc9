"""Auditable chance: every draw follows from a secret that event 0 commits to."""

import hashlib
import hmac
from collections.abc import Callable, Sequence

from toadstool.kernel.refusal import Refusal

DRAW_BYTES = 6


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def draw(secret: bytes, number: int) -> int:
    """A room's draw number `number`, counted from 0."""
    return int.from_bytes(hmac.digest(secret, str(number).encode(), "sha256")[:DRAW_BYTES], "big")


class Dice:
    """The random input of one event. It remembers what was drawn, so that the event can record it."""

    __slots__ = ("_source", "drawn")

    def __init__(self, source: Callable[[int], int]) -> None:
        self._source = source
        self.drawn: list[int] = []

    @classmethod
    def from_secret(cls, secret: bytes, first: int = 0) -> "Dice":
        return cls(lambda index: draw(secret, first + index))

    @classmethod
    def recorded(cls, draws: Sequence[int]) -> "Dice":
        return cls(draws.__getitem__)

    def choose(self, among: int) -> int:
        """A number from 0 to `among` - 1."""
        try:
            number = self._source(len(self.drawn))
        except IndexError:
            raise Refusal("missing_draw", "The rules need more draws than the event records.") from None
        self.drawn.append(number)
        return number % among
