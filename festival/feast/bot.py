"""A player who plans. It is given one seat's view, and nothing else."""

from collections.abc import Iterable
from math import log2

from msgspec import convert
from msgspec.structs import replace

from toadstool.rules import JsonObject, Outlook, to_json
from toadstool_festival.feast import knowledge
from toadstool_festival.feast.actions import Choose, PinClue
from toadstool_festival.feast.board import HANDFUL
from toadstool_festival.feast.knowledge import Knowledge
from toadstool_festival.feast.planner import Job, Situation, forecast, plan
from toadstool_festival.feast.setup import REST, Choice
from toadstool_festival.feast.views import ClueCard, FeastView

SECOND_THOUGHTS = 3  # drafts
WORTH_A_PIN = (1.5, 0.9)  # bits of information in the first round, and later


def strategy(outlook: Outlook) -> JsonObject | None:
    """It changes its mind when a pin gives it reason to, and never calls time."""
    view = convert(outlook.view, FeastView)
    if view.place is None or not view.choices:
        return None
    # People read more slowly, so the last pin is theirs for the first round.
    if (view.round > 1 or view.pins > 1) and (pin := worth_pinning(view)):
        return to_json(pin)
    choice = choose(view)
    return None if choice == view.places[view.place].choice else to_json(Choose.of(view.round, choice))


def stand_in(views: Iterable[FeastView]) -> tuple[Choice, ...]:
    return tuple(choose(view) if view.choices else REST for view in views)


def choose(view: FeastView) -> Choice:
    return job(view).choice


def job(view: FeastView) -> Job:
    """The bot's choice: its part in the plan that everybody can work out, unless its own clues suggest a
    better one."""
    place, shared = view.place, situation(view)
    assert place is not None, "a spectator has nothing to choose"
    private = replace(shared, known=shared.known & _told(view.clues))
    if len(view.places) == 1:
        return plan(private)[place]
    jobs = plan(shared)
    if _knows_better(shared, private, place, jobs[place].choice):
        others = tuple(None if each == place else job.choice for each, job in enumerate(jobs))
        jobs = plan(replace(private, settled=others), SECOND_THOUGHTS)
    return jobs[place]


def situation(view: FeastView) -> Situation:
    """What the whole table knows."""
    return Situation(
        round=view.round,
        stocks=view.stocks,
        taken=tuple(spot.taken for spot in view.spots),
        known=common_knowledge(view),
        guests=tuple(guest for guest in view.guests if not guest.gone),
        baskets=tuple(place.basket for place in view.places),
        settled=tuple(place.choice if place.pinned else None for place in view.places),
    )


def common_knowledge(view: FeastView) -> Knowledge:
    known = _told(view.pinned)
    for spot in view.spots:
        known &= knowledge.seen(view.stocks, spot.id, spot.taken, spot.empty, spot.tasted)
    return known


def worth_pinning(view: FeastView) -> PinClue | None:
    if not view.pins or not view.clues or len(view.places) == 1:
        return None
    known = common_knowledge(view)
    bits, index = max((_information(known, known & _told([card])), card.index) for card in view.clues)
    return PinClue(index) if bits >= WORTH_A_PIN[view.round > 1] else None


def _information(before: Knowledge, after: Knowledge) -> float:
    """How much a clue would tell the table, in bits. Information about the poison counts three times."""
    poison = log2(len(knowledge.suspects(before)) / len(knowledge.suspects(after)))
    return log2(before.bit_count() / after.bit_count()) + 2 * poison


def _knows_better(shared: Situation, private: Situation, place: int, choice: Choice) -> bool:
    if private.known == shared.known:
        return False
    spot = shared.baskets[place].spot if choice.kind == "serve" else choice.spot
    if spot is None:
        return True
    theirs, mine = (forecast(each.stocks, each.taken, each.known) for each in (shared, private))
    poorer = mine.harvest[spot][HANDFUL] < theirs.harvest[spot][HANDFUL] - 0.2
    return poorer or mine.poison[spot] > theirs.poison[spot]


def _told(cards: Iterable[ClueCard]) -> Knowledge:
    return knowledge.told(card.clue for card in cards)
