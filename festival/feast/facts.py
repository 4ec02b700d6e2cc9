"""What happened, with a reason for each number. Every fact is public."""

from typing import Literal

from toadstool.rules import Fact
from toadstool_festival.feast.setup import Choice
from toadstool_festival.feast.wood import Clue

Limit = Literal["handful", "crowd", "basket", "ran_out"]


class Foraged(Fact, frozen=True, tag="foraged"):
    place: int
    spot: int
    found: int
    limit: Limit  # why it was no more
    crowd: int  # everybody at the spot, this player included
    tipped: int  # what was thrown out of the basket to make way
    basket: int  # what it now holds


class Served(Fact, frozen=True, tag="served"):
    place: int
    guest: int
    spot: int  # where the food is from
    given: int
    result: Literal["eaten", "too_late", "poisoned"]  # too late: another server got there first
    wants: int  # of this crop, afterwards
    basket: int


class Rested(Fact, frozen=True, tag="rested"):
    place: int


class GuestLeft(Fact, frozen=True, tag="guest_left"):
    guest: int
    mood: Literal["content", "hungry", "poisoned"]


class Heartened(Fact, frozen=True, tag="heartened"):
    """A guest will wait a round longer, because their companion is content."""

    guest: int
    by: int


class GuestCame(Fact, frozen=True, tag="guest_came"):
    guest: int


class RoundPlayed(Fact, frozen=True, tag="round_played"):
    """Opens the facts of a round."""

    round: int
    stand_ins: tuple[int, ...]  # the places that a bot chose for


class Chose(Fact, frozen=True, tag="chose"):
    place: int


class PinnedClue(Fact, frozen=True, tag="pinned_clue"):
    place: int
    clue: Clue


class PinnedChoice(Fact, frozen=True, tag="pinned_choice"):
    place: int
    choice: Choice


class TookPlace(Fact, frozen=True, tag="took_place"):
    place: int


class Resumed(Fact, frozen=True, tag="resumed"):
    place: int


class FeastEnded(Fact, frozen=True, tag="feast_ended"):
    status: Literal["won", "lost", "closed"]
    stars: int


RoundFact = Foraged | Served | Rested | GuestLeft | Heartened | GuestCame
AnyFeastFact = RoundFact | RoundPlayed | Chose | PinnedClue | PinnedChoice | TookPlace | Resumed | FeastEnded
