"""Who holds which place, and how long the others wait for them."""

from msgspec.structs import replace

from toadstool.places import handover
from toadstool.rules import Refusal
from toadstool_festival.feast.facts import TookPlace
from toadstool_festival.feast.state import Feast, Place, Step

PATIENCE = 60  # seconds, where there is no round clock


def reseat(feast: Feast, seated: tuple[int, ...], at: int) -> Step:
    full = Refusal("room_full", "Every place at this feast is taken. You can still watch.")
    taken = Refusal("place_taken", "Someone else has your place now, and nobody may hold two. You can watch.")
    change = handover(feast.places, seated, full=full, taken=taken)
    if change is None:
        return feast, []
    index, newcomer = change
    if newcomer is None:
        place = feast.places[index]
        return feast.with_place(index, seat=None, choice=place.choice if place.pinned else None), []
    feast = feast.with_place(index, seat=newcomer)
    if feast.since is not None:
        feast = _clues_read(welcomed(feast, index, at))
    elif not free_places(feast):
        feast = _clues_read(replace(feast, since=at))
    return feast, [TookPlace(index)]


def free_places(feast: Feast) -> list[int]:
    return [index for index, place in enumerate(feast.places) if place.seat is None]


def welcomed(feast: Feast, index: int, at: int) -> Feast:
    """The holder of this place is here. They get time to think, but only once a round."""
    return feast.with_place(index, missed=0, back_at=feast.places[index].back_at or at)


def is_away(feast: Feast, place: Place) -> bool:
    """Whether the others no longer wait for this place. With a round clock, one missed round is forgiven."""
    return place.missed >= (2 if feast.setup.clock else 1)


def due_at(feast: Feast) -> int | None:
    """From when time may be called on all who have yet to choose. None unless a round is under way."""
    if feast.status != "playing" or feast.since is None:
        return None
    wait = 1000 * (feast.setup.clock or PATIENCE)
    awaited = [place for place in feast.places if place.choice is None and place.seat is not None]
    times = [(place.back_at or feast.since) + wait for place in awaited if not is_away(feast, place)]
    return max(times, default=feast.since)


def _clues_read(feast: Feast) -> Feast:
    read = (
        each if each.seat is None else replace(each, seen_by=each.seen_by | {each.seat})
        for each in feast.places
    )
    return replace(feast, places=tuple(read))
