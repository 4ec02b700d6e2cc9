"""What players, spectators and the lobby see of a festival. Nothing in a state is hidden."""

from itertools import islice

from msgspec import Struct

from toadstool.rules import View
from toadstool_festival.engine.setup import Features, Odds, Species, Spread
from toadstool_festival.engine.state import Festival, Guest, Outcome, Status, Tally

FACES_IN_SUMMARY = 6


class Budget(Struct, frozen=True):
    left: int
    total: int


class Scene(View, frozen=True):
    status: Status
    outcome: Outcome | None  # outlasts closing, unlike the status
    preset: str
    title: str
    features: Features
    odds: Odds
    species: tuple[Species, ...]
    forages: Budget | None  # null unless this is a challenge
    table: Spread
    guests: tuple[Guest, ...]
    tally: Tally


class Glimpse(Struct, frozen=True):
    """Enough for a thumbnail and a caption. It holds no guest's name, as the lobby shows it to strangers."""

    preset: str
    title: str
    outcome: Outcome | None
    closed: bool
    forages_left: int | None
    table: Spread
    guests: int
    content: int
    faces: tuple[int, ...]  # the satisfaction of the first few guests
    meals: int


def scene(festival: Festival) -> Scene:
    setup, total = festival.setup, festival.setup.forages
    return Scene(
        status=festival.status,
        outcome=festival.outcome,
        preset=setup.preset,
        title=setup.title,
        features=setup.features,
        odds=setup.odds,
        species=setup.species,
        forages=None if total is None else Budget(total - festival.tally.forages, total),
        table=festival.table,
        guests=tuple(festival.guests.values()),
        tally=festival.tally,
    )


def glimpse(festival: Festival) -> Glimpse:
    guests = festival.guests.values()
    return Glimpse(
        preset=festival.setup.preset,
        title=festival.setup.title,
        outcome=festival.outcome,
        closed=festival.closed,
        forages_left=festival.forages_left,
        table=festival.table,
        guests=len(guests),
        content=sum(guest.content for guest in guests),
        faces=tuple(guest.satisfaction for guest in islice(guests, FACES_IN_SUMMARY)),
        meals=festival.tally.meals,
    )
