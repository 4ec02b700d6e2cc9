"""For a game with a fixed number of places, such as hands of cards, that outlast the people who hold them.

Somebody who leaves frees their place, and a newcomer can take it over. Nobody may see the secrets of two.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from toadstool.kernel.refusal import Refusal


class Place(Protocol):
    @property
    def seat(self) -> int | None:
        """Who holds it now."""

    @property
    def seen_by(self) -> Collection[int]:
        """Every seat that has been shown its secrets."""


class Handover(NamedTuple):
    place: int  # its index
    seat: int | None  # its new holder, or None if its holder has left


def handover(
    places: Sequence[Place], seated: Sequence[int], *, full: Refusal, taken: Refusal, first: int = 0
) -> Handover | None:
    """What must change after one join or leave, so that the places match those who are `seated`.

    A newcomer gets a free place that nobody has seen if there is one, counting round from `first`. Somebody
    who returns can have only their old place. Raises `full` if none is free, or `taken` if theirs is not.
    """
    holders = [place.seat for place in places]
    for index, holder in enumerate(holders):
        if holder is not None and holder not in seated:
            return Handover(index, None)
    newcomer = next((seat for seat in seated if seat not in holders), None)
    if newcomer is None:
        return None

    order = [(first + step) % len(places) for step in range(len(places))]
    free = [index for index in order if holders[index] is None]
    if not free:
        raise full
    own = next((index for index in order if newcomer in places[index].seen_by), None)
    if own is None:
        return Handover(min(free, key=lambda index: bool(places[index].seen_by)), newcomer)
    if own not in free:
        raise taken
    return Handover(own, newcomer)
