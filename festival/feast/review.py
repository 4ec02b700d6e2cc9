"""The view's `turning_point`, which is frozen with the rest of `festival/2`.

It reads what happened in each round and tries no alternative, so it can blame a round that did no harm. The
page shows it only after a perfect feast, where it blames nothing. hindsight.py finds the round at fault.
"""

from collections.abc import Iterator

from toadstool_festival.feast.board import HANDFUL
from toadstool_festival.feast.facts import Foraged, GuestLeft, Served
from toadstool_festival.feast.rounds import Report
from toadstool_festival.feast.state import Feast
from toadstool_festival.feast.views import TurningPoint


def turning_point(feast: Feast) -> TurningPoint | None:
    if not feast.history:
        return None
    return _poisoning(feast) or _shortfall(feast) or _close_call(feast) or _plenty(feast)


def _poisoning(feast: Feast) -> TurningPoint | None:
    for report in feast.history:
        for serve in _serves(report, "poisoned"):
            guest, tree = feast.setup.guests[serve.guest].name, feast.setup.spots[serve.spot].name
            return TurningPoint(report.round, "poison", f"{guest} was served from the poisonous {tree}.")
    return None


def _shortfall(feast: Feast) -> TurningPoint | None:
    """The most wasteful round that could still have helped the last guest who went hungry."""
    hungry = [guest for guest in feast.board.guests if guest.status == "hungry"]
    if not hungry:
        return None
    guest = max(hungry, key=lambda guest: guest.last_round)
    short = f"{guest.name} left {guest.wants.total} short"
    worst = max(feast.history[: guest.last_round], key=lambda report: sum(_waste(report).values()))
    waste = _waste(worst)
    if not any(waste.values()):
        return TurningPoint(guest.last_round, "hunger", f"{short}, though no food had been wasted.")
    causes = ", ".join(f"{amount} {cause}" for cause, amount in waste.items() if amount)
    return TurningPoint(worst.round, "waste", f"This round lost the most food: {causes}. {short}.")


def _waste(report: Report) -> dict[str, int]:
    trips = [fact for fact in report.facts if isinstance(fact, Foraged)]
    return {
        "to crowding": sum(HANDFUL - trip.found for trip in trips if trip.limit == "crowd"),
        "to a spot that ran out": sum(HANDFUL - trip.found for trip in trips if trip.limit == "ran_out"),
        "tipped out": sum(trip.tipped for trip in trips),
        "brought too late": sum(serve.basket for serve in _serves(report, "too_late")),
    }


def _close_call(feast: Feast) -> TurningPoint | None:
    def just_in_time(report: Report) -> list[str]:
        leavers = [feast.board.guests[fact.guest] for fact in report.facts if isinstance(fact, GuestLeft)]
        return [guest.name for guest in leavers if guest.last_round == report.round]

    closest = max(feast.history, key=lambda report: len(just_in_time(report)))
    if names := just_in_time(closest):
        who = " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
        return TurningPoint(closest.round, "close_call", f"You fed {who} just in time.")
    return None


def _plenty(feast: Feast) -> TurningPoint | None:
    served = {
        report.round: sum(serve.given for serve in _serves(report, "eaten")) for report in feast.history
    }
    best = max(served, key=served.__getitem__)
    if not served[best]:
        return None
    return TurningPoint(best, "plenty", f"No round put more on the table than this one's {served[best]}.")


def _serves(report: Report, result: str) -> Iterator[Served]:
    return (fact for fact in report.facts if isinstance(fact, Served) and fact.result == result)
