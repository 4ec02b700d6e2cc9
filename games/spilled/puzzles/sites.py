"""The engine's phases, memoised.

No trait reads a mushroom count, so an area behaves the same whatever it holds, right up to the day it is
cleared. A Site is an area with that count left out. Equal sites are one object, which asks the engine each
question about its future at most once.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from msgspec.structs import replace

from toadstool_games.spilled.engine import phases
from toadstool_games.spilled.engine.actions import DAYS, HAND
from toadstool_games.spilled.engine.board import Area, Critter
from toadstool_games.spilled.engine.day import night_moves
from toadstool_games.spilled.engine.reactions import Journal

T = TypeVar("T")

BOTTOMLESS = 10**9


class once(Generic[T]):
    """`functools.cached_property` without the lock that it takes in Python 3.11."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self._name = compute.__name__

    def __get__(self, instance: object, owner: type) -> T:
        value = self._compute(instance)
        setattr(instance, self._name, value)
        return value


def _likeness(critter: Critter) -> tuple[Hashable, ...]:
    """The parts of a critter that affect play. Its id and causes appear only in facts, so they are left
    out."""
    heading = critter.errand.direction if critter.errand else 0
    return critter.who.kind, critter.baskets, critter.time, heading, critter.resting is None


class Atlas:
    """Every site, queue and piece met so far. A kind must mean one card for as long as the atlas is used."""

    def __init__(self) -> None:
        self._sites: dict[Hashable, Site] = {}
        self._queues: dict[Hashable, Queue] = {}
        self._pieces: dict[Hashable, Piece] = {}

    def __len__(self) -> int:
        return len(self._sites)

    def site(self, area: Area) -> "Site":
        key: tuple[Hashable, ...] = (area.card.kind, area.mushrooms > 0)
        for critter in area.critters:
            key += _likeness(critter)
        site = self._sites.get(key)
        if site is None:
            bottomless = Area(0, area.card, BOTTOMLESS if area.mushrooms else 0, area.critters)
            site = self._sites[key] = Site(self, bottomless)
        return site

    def queue(self, critters: tuple[Critter, ...]) -> "Queue":
        return self._queues.setdefault(tuple(map(_likeness, critters)), Queue(self, critters))

    def piece(self, critter: Critter) -> "Piece":
        key = _likeness(critter)
        return self._pieces.get(key) or self._pieces.setdefault(key, Piece(critter))


class Piece:
    """A critter about to enter an area. It is a quick key, because equal pieces are one object."""

    def __init__(self, critter: Critter) -> None:
        self.critter = critter


class Supply(Protocol):
    """Where each day's critters come from. Equal supplies must be one object."""

    @property
    def hand(self) -> Sequence[Piece]: ...

    @property
    def plays(self) -> Sequence[tuple[Piece, "Supply"]]: ...

    @property
    def after_wait(self) -> "Supply": ...


class Queue:
    def __init__(self, atlas: Atlas, critters: tuple[Critter, ...]) -> None:
        self._atlas = atlas
        self._critters = critters

    @once
    def hand(self) -> list[Piece]:
        return [self._atlas.piece(critter) for critter in self._critters[:HAND]]

    @once
    def plays(self) -> list[tuple[Piece, "Queue"]]:
        """Each piece in the hand, and tomorrow's queue if it is played."""
        return [(piece, self._rotated(slot)) for slot, piece in enumerate(self.hand)]

    @once
    def after_wait(self) -> "Queue":
        return self._rotated(None)

    def _rotated(self, played: int | None) -> "Queue":
        return self._atlas.queue(phases.rotate(self._critters, played, Journal(0)))


class Site:
    def __init__(self, atlas: Atlas, area: Area) -> None:
        self._atlas = atlas
        self._area = area
        # What `placed`, `joined_by` and `outlook` have answered so far. A hot loop may look here first.
        self.entered: dict[Piece, Site] = {}  # a mover has an errand, so it never equals a piece in the hand
        self.outlooks: list[int | None] = [None] * DAYS
        self.is_open = area.is_open
        self.heading = area.heading

    def placed(self, piece: Piece) -> "Site":
        site = self.entered.get(piece)
        if site is None:
            site = self.entered[piece] = self._atlas.site(phases.place(self._area, piece.critter, Journal(0)))
        return site

    def clearing_plays(self, queue: Supply, mushrooms: int) -> int:
        """How many of the hand could be played here so that this many mushrooms are gathered today."""
        if not self.is_open:
            return 0
        plays = 0
        for piece in queue.hand:
            plays += self.placed(piece).haul >= mushrooms
        return plays

    @once
    def haul(self) -> int:
        return phases.haul(self._area)

    def outlook(self, days: int) -> int:
        """What would be gathered here today and on so many more days, if nobody came and no mover went."""
        total = self.outlooks[days]
        if total is None:
            total = self.outlooks[days] = self.haul + (self._undisturbed.outlook(days - 1) if days else 0)
        return total

    @property
    def _undisturbed(self) -> "Site":
        site = self.dusk
        while site.heading:
            site = site.stayed
        return site.aged

    @once
    def dusk(self) -> "Site":
        """After gathering and nightfall, if there are mushrooms left."""
        # Gathering changes nothing but the count, which a site leaves out, unless something reacts to it.
        area = phases.gather(self._area, Journal(0)) if self._area.has_trigger("gathered") else self._area
        area = phases.nightfall(area, Journal(0))
        return self if area.critters == self._area.critters else self._atlas.site(area)

    @once
    def cleared(self) -> "Site":
        return self._atlas.site(phases.clear(replace(self._area, mushrooms=0), Journal(0)))

    @once
    def mover(self) -> Piece:
        assert self._area.mover
        return self._atlas.piece(self._area.mover)

    @once
    def departed(self) -> "Site":
        return self._atlas.site(phases.depart(self._area))

    @once
    def stayed(self) -> "Site":
        return self._atlas.site(phases.stay(self._area, Journal(0)))

    def joined_by(self, mover: Piece) -> "Site":
        site = self.entered.get(mover)
        if site is None:
            site = self.entered[mover] = self._atlas.site(
                phases.arrive(self._area, mover.critter, Journal(0))
            )
        return site

    @once
    def aged(self) -> "Site":
        return self._atlas.site(phases.age(self._area, Journal(0)))


def overnight(sites: list[Site]) -> list[Site]:
    """Tomorrow's sites, from today's at dusk. It uses up the list that it is given."""
    first, second, third = sites
    if first.heading or second.heading or third.heading:
        for origin, index in night_moves(sites):
            site = sites[origin]
            if index is None:
                sites[origin] = site.stayed
            else:
                sites[origin], sites[index] = site.departed, sites[index].joined_by(site.mover)
        first, second, third = sites
    return [first.aged, second.aged, third.aged]
