"""How traits act: the reactions that one phase sets off in one area."""

from msgspec import Struct

from toadstool_games.spilled.engine.board import Area, Critter, Errand
from toadstool_games.spilled.engine.facts import AnyFact, Cause, Changed, Fizzled, Left, Stat, Summoned
from toadstool_games.spilled.engine.traits import MAX_STAT, SUMMONS, Trait, Trigger
from toadstool_games.spilled.engine.working_area import Actor, WorkingArea

# Depth alone would not do: with several reactions to each one, the work grows exponentially with it.
MAX_DEPTH = 6
MAX_REACTIONS = 40


class Journal(Struct):
    """What a day's phases write down as they go."""

    next_id: int
    facts: list[AnyFact] = []

    def note(self, fact: AnyFact) -> None:
        self.facts.append(fact)

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1


class Reactions(WorkingArea):
    def __init__(
        self, area: Area, journal: Journal, *, after_dark: bool = False, least_time: int = 0
    ) -> None:
        super().__init__(area)
        self.journal = journal
        self._after_dark = after_dark  # the night's movers are already fixed
        self._least_time = least_time
        self._depth = 0
        self._reactions = 0

    def enter(self, actor: Actor) -> None:
        residents = self.cast[:]
        self.cast.append(actor)
        self.react(None, "entered", actor)
        for resident in residents:
            self.react(resident, "other_entered", actor)
        self.react(actor, "entered", actor)

    def dismiss_spent(self) -> None:
        """Everyone whose time has run out leaves together, and only then does anything react."""
        spent = [actor for actor in self.cast if actor.time == 0]
        for actor in spent:
            self.cast.remove(actor)
            self.journal.note(Left(actor.who, self.index))
        for actor in spent:
            residents = self.cast[:]
            self.react(None, "left", actor)
            for resident in residents:
                self.react(resident, "other_left", actor)
            self.react(actor, "left", actor)

    def react(self, owner: Actor | None, trigger: Trigger, subject: Actor | None = None) -> None:
        for trait in (owner or self).card.traits:
            if trait.trigger == trigger and (owner is None or owner in self.cast or trigger == "left"):
                self._resolve(trait, owner, subject)

    def _resolve(self, trait: Trait, owner: Actor | None, subject: Actor | None) -> None:
        targets = self.targets(trait, owner, subject)
        if not targets or not self._may_go_on(cause := self.cause(trait, owner, subject)):
            return
        self._depth += 1
        for target in targets:
            if target in self.cast or trait.effect in SUMMONS:
                self._apply(trait, target, cause)
                self.dismiss_spent()
        self._depth -= 1

    def _may_go_on(self, cause: Cause) -> bool:
        """Count one more reaction. Once either limit is passed, nothing else reacts in this phase."""
        if self._reactions > MAX_REACTIONS:
            return False
        if self._reactions == MAX_REACTIONS or self._depth == MAX_DEPTH:
            self._reactions = MAX_REACTIONS + 1
            self.journal.note(Fizzled(self.index, cause))
            return False
        self._reactions += 1
        return True

    def _apply(self, trait: Trait, target: Actor, cause: Cause) -> None:
        match trait.effect:
            case "baskets" | "time" as stat:
                self._change(target, stat, trait.amount, cause)
            case "both" | "trade":
                self._change(target, "baskets", trait.amount, cause)
                self._change(target, "time", trait.amount if trait.effect == "both" else -trait.amount, cause)
            case "rest":
                target.resting = cause
            case "move_left" | "move_right":
                if not self._after_dark:
                    target.errand = Errand(-1 if trait.effect == "move_left" else 1, cause)
            case "copy":
                self._summon(target, cause)
            case "fill":
                for _ in range(self.free_places):
                    self._summon(target, cause)
            case _:
                raise unknown_effect(trait)

    def _change(self, actor: Actor, stat: Stat, by: int, cause: Cause) -> None:
        rewrites = []
        for trait, owner in self.standing("changing", actor):
            rewritten = _rewrite(trait, stat, by)
            if rewritten != (stat, by) and self.meets(trait, actor):
                stat, by = rewritten
                rewrites.append(self.cause(trait, owner))
        before: int = getattr(actor, stat)
        after = min(max(before + by, self._least_time if stat == "time" else 0), MAX_STAT)
        setattr(actor, stat, after)
        self.journal.note(Changed(actor.who, stat, after - before, after, cause, tuple(rewrites)))

    def _summon(self, original: Actor, cause: Cause) -> None:
        if self.free_places:
            copy = Critter.fresh(self.journal.new_id(), original.card)
            self.journal.note(Summoned(copy.who, self.index, copy.baskets, copy.time, cause))
            self.enter(Actor.of(copy))


def _rewrite(trait: Trait, stat: Stat, by: int) -> tuple[Stat, int]:
    match trait.effect:
        case "swap":
            return "time" if stat == "baskets" else "baskets", by
        case "shield":
            return stat, max(by, 0)
        case "double":
            return stat, by * 2
    raise unknown_effect(trait)


def unknown_effect(trait: Trait) -> ValueError:
    """Fails on an effect that this release does not know. Skipping it would record a game that replays
    differently once the effect is known."""
    return ValueError(f"These rules have no effect {trait.effect!r} for the trigger {trait.trigger!r}.")
