"""When the server calls time for the players, and for which of them."""

from toadstool_festival.feast import places
from toadstool_festival.feast.facts import Foraged, GuestLeft, Heartened, Rested, RoundFact, Served
from toadstool_festival.feast.state import Feast

PAUSE = 500  # milliseconds in which the last player to choose sees their choice made
# How long the board takes to play out each part of a round. Its beats.ts has the same three numbers.
GLANCE, READING, LONGEST = 1500, 550, 3800


def next_call(feast: Feast, last_event_at: int) -> tuple[int, list[int]] | None:
    """When the round clock runs out, or at once if only those who are away have yet to choose. Nobody calls
    for a player who is away, or a deserted feast would play itself to the end."""
    due = places.due_at(feast)
    if due is None:
        return None
    held = {place.seat: place for place in feast.places if place.seat is not None}
    here = [seat for seat, place in held.items() if not places.is_away(feast, place)]
    if all(held[seat].choice is not None for seat in here):
        return max(due, last_event_at + PAUSE), [seat for seat in held if held[seat].choice is not None]
    return (due + _playback(feast), here) if feast.setup.clock else None


def _playback(feast: Feast) -> int:
    """The clock stands still while the last round is being shown."""
    parts = [_part_of(fact) for fact in feast.history[-1].facts] if feast.history else []
    return sum(min(LONGEST, GLANCE + READING * parts.count(part)) for part in set(parts) if part)


def _part_of(fact: RoundFact) -> str | None:
    if isinstance(fact, Foraged | Rested):
        return "gathering"
    if isinstance(fact, GuestLeft) and fact.mood == "hungry":
        return "departures"
    return "serving" if isinstance(fact, Served | Heartened | GuestLeft) else None
