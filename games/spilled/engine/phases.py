"""The parts of a day. Each takes one area and gives the next, which is what lets the solver memoise them."""

from msgspec.structs import replace

from toadstool_games.spilled.engine import facts
from toadstool_games.spilled.engine.actions import HAND
from toadstool_games.spilled.engine.board import Area, Critter
from toadstool_games.spilled.engine.cards import AreaCard
from toadstool_games.spilled.engine.facts import Cause
from toadstool_games.spilled.engine.reactions import Journal, Reactions, unknown_effect
from toadstool_games.spilled.engine.working_area import Actor, WorkingArea

# Where a critter stands while its passed-over traits act.
_SIDELINES = Area(0, AreaCard("Queue", "none"), 0)


def place(area: Area, critter: Critter, journal: Journal) -> Area:
    reactions, actor = Reactions(area, journal), Actor.of(critter)
    reactions.enter(actor)
    reactions.react(None, "played", actor)
    reactions.react(actor, "played", actor)
    return reactions.frozen()


def rotate(queue: tuple[Critter, ...], played: int | None, journal: Journal) -> tuple[Critter, ...]:
    """The queue once the hand, less the slot that was played, has gone to the back."""
    passed = [_pass_over(critter, journal) for slot, critter in enumerate(queue[:HAND]) if slot != played]
    return (*queue[HAND:], *passed)


def _pass_over(critter: Critter, journal: Journal) -> Critter:
    journal.note(facts.Passed(critter.who))
    if not any(trait.trigger == "passed" for trait in critter.card.traits):
        return critter
    reactions = Reactions(replace(_SIDELINES, critters=(critter,)), journal, least_time=1)
    reactions.react(reactions.cast[0], "passed")
    return reactions.cast[0].frozen()


def gather(area: Area, journal: Journal) -> Area:
    if not area.critters:
        return area
    reactions = Reactions(area, journal)
    gatherers = [actor for actor in reactions.cast if _take_share(reactions, actor)]
    if reactions.mushrooms and area.has_trigger("gathered"):
        for actor in gatherers:
            reactions.react(None, "gathered", actor)
            reactions.react(actor, "gathered", actor)
    return reactions.frozen()


def haul(area: Area) -> int:
    """What `gather` would take if the mushrooms did not run out."""
    if not area.has_trigger("gathering"):
        return sum([critter.baskets for critter in area.critters])
    working = WorkingArea(area)
    return sum([_share(working, actor)[0] for actor in working.cast])


def _take_share(reactions: Reactions, actor: Actor) -> bool:
    share, causes = _share(reactions, actor)
    taken = min(share, reactions.mushrooms)
    reactions.mushrooms -= taken
    if taken:
        reactions.journal.note(facts.Gathered(actor.who, reactions.index, taken, reactions.mushrooms, causes))
    elif share:
        reactions.journal.note(facts.Idled(actor.who, reactions.index, "nothing_left"))
    elif causes:
        reactions.journal.note(facts.Idled(actor.who, reactions.index, "trait", causes[-1]))
    else:
        reactions.journal.note(facts.Idled(actor.who, reactions.index, "no_baskets"))
    return taken > 0


def _share(working: WorkingArea, actor: Actor) -> tuple[int, tuple[Cause, ...]]:
    """What a critter would gather from a full area, and the gathering rules that had a say."""
    share = actor.baskets
    causes: tuple[Cause, ...] = ()
    for trait, owner in working.standing("gathering", actor):
        holds, before = working.meets(trait, actor), share
        match trait.effect:
            case "only":
                if not holds:
                    return 0, (working.cause(trait, owner),)
            case "double":
                share = share * 2 if holds else share
            case "extra":
                share = max(share + trait.amount, 0) if holds else share
            case _:
                raise unknown_effect(trait)
        if share != before:
            causes += (working.cause(trait, owner),)
    return share, causes


def clear(area: Area, journal: Journal) -> Area:
    # Mushrooms only ever run out under a critter, so an area with neither was cleared on an earlier day.
    if area.mushrooms or not area.critters:
        return area
    journal.note(facts.Cleared(area.index, tuple(critter.who for critter in area.critters)))
    return replace(area, critters=())


def nightfall(area: Area, journal: Journal) -> Area:
    if not area.has_trigger("night"):
        return area
    reactions = Reactions(area, journal)
    for owner in (None, *reactions.cast):
        reactions.react(owner, "night")
    return reactions.frozen()


def depart(area: Area) -> Area:
    """The area once its next mover has gone. Moving is not leaving, so nothing reacts."""
    mover = area.mover
    return replace(area, critters=tuple(critter for critter in area.critters if critter is not mover))


def stay(area: Area, journal: Journal) -> Area:
    """The area once its next mover has found nowhere to go."""
    working = WorkingArea(area)
    for actor in working.cast:
        if actor.errand:
            journal.note(facts.Stayed(actor.who, area.index, actor.errand.cause))
            actor.errand = None
            break
    return working.frozen()


def arrive(area: Area, mover: Critter, journal: Journal) -> Area:
    reactions = Reactions(area, journal, after_dark=True)
    reactions.enter(Actor.of(replace(mover, errand=None)))
    return reactions.frozen()


def age(area: Area, journal: Journal) -> Area:
    if not area.critters:
        return area
    reactions = Reactions(area, journal, after_dark=True)
    for actor in reactions.cast:
        if actor.resting:
            journal.note(facts.Rested(actor.who, actor.resting))
        else:
            actor.time -= 1
            journal.note(facts.Aged(actor.who, actor.time))
    reactions.dismiss_spent()
    for actor in reactions.cast:
        actor.resting = None
    return reactions.frozen()
