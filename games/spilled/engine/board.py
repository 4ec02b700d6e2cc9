"""The position: who is where on one morning."""

from typing import Literal

from msgspec import Struct

from toadstool_games.spilled.engine.actions import HAND, Move
from toadstool_games.spilled.engine.cards import QUEUE_LENGTH, AreaCard, CritterCard, Deal
from toadstool_games.spilled.engine.facts import Cause, Who
from toadstool_games.spilled.engine.traits import Trigger

Status = Literal["playing", "won", "lost"]


# gc=False: the solver keeps thousands of these, and they cannot form cycles.
# cache_hash: memos are keyed by areas and boards, and the server hashes a whole state around each move.


class Errand(Struct, frozen=True, gc=False):
    """A move that a critter will make tonight."""

    direction: Literal[-1, 1]
    cause: Cause


class Critter(Struct, frozen=True, gc=False):
    who: Who
    card: CritterCard
    baskets: int
    time: int
    # Both are spent by the end of each day.
    errand: Errand | None = None
    resting: Cause | None = None

    @classmethod
    def fresh(cls, number: int, card: CritterCard) -> "Critter":
        return cls(Who(number, card.kind), card, card.baskets, card.time)


class Area(Struct, frozen=True, gc=False, cache_hash=True):
    index: int
    card: AreaCard
    mushrooms: int
    critters: tuple[Critter, ...] = ()  # in order of arrival

    @property
    def is_open(self) -> bool:
        return self.mushrooms > 0 and len(self.critters) < self.card.room

    @property
    def mover(self) -> Critter | None:
        """The next critter to move out tonight."""
        return next((critter for critter in self.critters if critter.errand), None)

    @property
    def heading(self) -> int:
        """Which way the next mover goes, or 0 if there is none."""
        for critter in self.critters:
            if critter.errand:
                return critter.errand.direction
        return 0

    def has_trigger(self, trigger: Trigger) -> bool:
        for trait in self.card.traits:
            if trait.trigger == trigger:
                return True
        for critter in self.critters:
            for trait in critter.card.traits:
                if trait.trigger == trigger:
                    return True
        return False


class Board(Struct, frozen=True, cache_hash=True):
    """The position on one morning. The hand is the front of the queue, which starts with 8 critters and loses
    at most one a day."""

    queue: tuple[Critter, ...]
    areas: tuple[Area, ...]
    day: int = 1  # the day to play next or, once the game is over, the last one played
    status: Status = "playing"
    next_id: int = QUEUE_LENGTH
    reach: int = HAND  # how many of the queue are the hand

    @classmethod
    def dealt(cls, deal: Deal) -> "Board":
        critters = {card.kind: card for card in deal.cards.critters}
        areas = {card.kind: card for card in deal.cards.areas}
        queue = (Critter.fresh(number, critters[kind]) for number, kind in enumerate(deal.puzzle.critters))
        places = enumerate(deal.puzzle.locations)
        return cls(tuple(queue), tuple(Area(index, areas[at.type], at.mushrooms) for index, at in places))

    def legal_moves(self) -> list[Move]:
        if self.status != "playing":
            return []
        open_areas = [area.index for area in self.areas if area.is_open]
        plays: list[Move] = [(slot, area) for slot in range(self.reach) for area in open_areas]
        return plays or ["wait"]
