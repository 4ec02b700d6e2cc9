"""A working copy of one area, and the questions that traits ask about it."""

from collections.abc import Iterator
from typing import assert_never

from msgspec import Struct

from toadstool_games.spilled.engine.board import Area, Critter, Errand
from toadstool_games.spilled.engine.cards import CritterCard
from toadstool_games.spilled.engine.facts import Cause, Who
from toadstool_games.spilled.engine.traits import Target, Trait, Trigger


class Actor(Struct, eq=False, gc=False):
    """A Critter that can change. It never outlives the phase that it was made for."""

    who: Who
    card: CritterCard
    baskets: int
    time: int
    errand: Errand | None
    resting: Cause | None

    @classmethod
    def of(cls, critter: Critter) -> "Actor":
        return cls(critter.who, critter.card, critter.baskets, critter.time, critter.errand, critter.resting)

    def frozen(self) -> Critter:
        return Critter(self.who, self.card, self.baskets, self.time, self.errand, self.resting)


class WorkingArea:
    """Wherever a trait's owner is asked for, None stands for the area itself."""

    def __init__(self, area: Area) -> None:
        self.index = area.index
        self.card = area.card
        self.mushrooms = area.mushrooms
        self.cast = [Actor.of(critter) for critter in area.critters]

    def frozen(self) -> Area:
        return Area(self.index, self.card, self.mushrooms, tuple([actor.frozen() for actor in self.cast]))

    @property
    def free_places(self) -> int:
        return self.card.room - len(self.cast)

    def targets(self, trait: Trait, owner: Actor | None, subject: Actor | None) -> list[Actor]:
        named = self._named(trait.target, owner, subject)
        return [actor for actor in named if self.meets(trait, actor)]

    def standing(self, trigger: Trigger, actor: Actor) -> Iterator[tuple[Trait, Actor | None]]:
        """The gathering rules or rewrites aimed at a critter: the area's, then in order of arrival."""
        for owner in (None, *self.cast):
            for trait in (owner or self).card.traits:
                if trait.trigger == trigger and actor in self._named(trait.target, owner, None):
                    yield trait, owner

    def meets(self, trait: Trait, actor: Actor) -> bool:
        match trait.condition:
            case "always":
                return True
            case "alone":
                return self.cast in ([], [actor])
            case "in_company":
                return self.cast not in ([], [actor])
            case "area_full":
                return self.free_places == 0
            case "baskets_at_least":
                return actor.baskets >= trait.threshold
            case "baskets_at_most":
                return actor.baskets <= trait.threshold
            case "time_at_least":
                return actor.time >= trait.threshold
            case "time_at_most":
                return actor.time <= trait.threshold
        assert_never(trait.condition)

    def cause(self, trait: Trait, owner: Actor | None, subject: Actor | None = None) -> Cause:
        prompted_by = subject.who if subject and subject is not owner else None
        if owner is None:
            return Cause(self.card.kind, trait.trigger, None, prompted_by)
        return Cause(owner.who.kind, trait.trigger, owner.who.id, prompted_by)

    def _named(self, target: Target, owner: Actor | None, subject: Actor | None) -> list[Actor]:
        match target:
            case "self":
                return [owner] if owner else []
            case "subject":
                return [subject] if subject else []
            case "others":
                return [actor for actor in self.cast if actor is not (owner or subject)]
            case "everyone":
                return self.cast[:]
            case "oldest":
                return self.cast[:1]
            case "newest":
                return self.cast[-1:]
        assert_never(target)
