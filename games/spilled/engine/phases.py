"""The parts of a day. Each takes one area and gives the next, which is what lets the solver memoise them."""

from msgspec.structs import replace

from games.spilled.engine import facts
from games.spilled.engine.actions import HAND
from games.spilled.engine.board import Area, Critter
from games.spilled.engine.cards import AreaCard
from games.spilled.engine.facts import Cause
from games.spilled.engine.reactions import Journal, Scene
from games.spilled.engine.working_area import Actor, Stage

# Where a critter stands while its passed-over traits act.
_SIDELINES = Area(0, AreaCard("Queue", "none"), 0)


def place(area: Area, critter: Critter, journal: Journal) -> Area:
    scene, actor = Scene(area, journal), Actor.of(critter)
    scene.enter(actor)
    scene.react(None, "played", actor)
    scene.react(actor, "played", actor)
    return scene.frozen()


def rotate(queue: tuple[Critter, ...], played: int | None, journal: Journal) -> tuple[Critter, ...]:
    """The queue once the hand, less the slot that was played, has gone to the back."""
    passed = [_pass_over(critter, journal) for slot, critter in enumerate(queue[:HAND]) if slot != played]
    return (*queue[HAND:], *passed)


def _pass_over(critter: Critter, journal: Journal) -> Critter:
    journal.note(facts.Passed(critter.who))
    scene = Scene(replace(_SIDELINES, critters=(critter,)), journal, least_time=1)
    scene.react(scene.cast[0], "passed")
    return scene.cast[0].frozen()


def gather(area: Area, journal: Journal) -> Area:
    if not area.critters:
        return area
    scene = Scene(area, journal)
    gatherers = [actor for actor in scene.cast if _take_share(scene, actor)]
    if scene.mushrooms:
        for actor in gatherers:
            scene.react(None, "gathered", actor)
            scene.react(actor, "gathered", actor)
    return scene.frozen()


def haul(area: Area) -> int:
    """What `gather` would take if the mushrooms did not run out."""
    stage = Stage(area)
    return sum([_share(stage, actor)[0] for actor in stage.cast])


def _take_share(scene: Scene, actor: Actor) -> bool:
    share, causes = _share(scene, actor)
    taken = min(share, scene.mushrooms)
    scene.mushrooms -= taken
    if taken:
        scene.journal.note(facts.Gathered(actor.who, scene.index, taken, scene.mushrooms, causes))
    elif share:
        scene.journal.note(facts.Idled(actor.who, scene.index, "nothing_left"))
    elif causes:
        scene.journal.note(facts.Idled(actor.who, scene.index, "trait", causes[-1]))
    else:
        scene.journal.note(facts.Idled(actor.who, scene.index, "no_baskets"))
    return taken > 0


def _share(stage: Stage, actor: Actor) -> tuple[int, tuple[Cause, ...]]:
    """What a critter would gather from a full area, and the gathering rules that had a say."""
    share = actor.baskets
    causes: tuple[Cause, ...] = ()
    for trait, owner in stage.standing("gathering", actor):
        holds = stage.meets(trait, actor)
        if trait.effect == "only" and not holds:
            return 0, (stage.cause(trait, owner),)
        if trait.effect != "only" and holds:
            before, share = share, share * 2 if trait.effect == "double" else max(share + trait.amount, 0)
            causes += (stage.cause(trait, owner),) if share != before else ()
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
    scene = Scene(area, journal)
    for owner in (None, *scene.cast):
        scene.react(owner, "night")
    return scene.frozen()


def depart(area: Area) -> Area:
    """The area once its next mover has gone. Moving is not leaving, so nothing reacts."""
    mover = area.mover
    return replace(area, critters=tuple(critter for critter in area.critters if critter is not mover))


def stay(area: Area, journal: Journal) -> Area:
    """The area once its next mover has found nowhere to go."""
    stage = Stage(area)
    for actor in stage.cast:
        if actor.errand:
            journal.note(facts.Stayed(actor.who, area.index, actor.errand.cause))
            actor.errand = None
            break
    return stage.frozen()


def arrive(area: Area, mover: Critter, journal: Journal) -> Area:
    scene = Scene(area, journal, after_dark=True)
    scene.enter(Actor.of(replace(mover, errand=None)))
    return scene.frozen()


def age(area: Area, journal: Journal) -> Area:
    if not area.critters:
        return area
    scene = Scene(area, journal, after_dark=True)
    for actor in scene.cast:
        if actor.resting:
            journal.note(facts.Rested(actor.who, actor.resting))
        else:
            actor.time -= 1
            journal.note(facts.Aged(actor.who, actor.time))
    scene.dismiss_spent()
    for actor in scene.cast:
        actor.resting = None
    return scene.frozen()
