"""What a player of Hands may ask for, and the facts that Hands adds to those of a day."""

from toadstool.rules import Action, Close, Fact, Natural
from toadstool_games.spilled.engine.actions import AreaIndex, Back, Wait
from toadstool_games.spilled.engine.facts import AnyFact, Who
from toadstool_games.spilled.hands.setup import HandIndex, HandsMove


class PlayCard(Action, frozen=True, tag="play"):
    """On your day, play a card of your own hand."""

    turn: Natural
    critter: HandIndex
    area: AreaIndex


class Show(Action, frozen=True, tag="show"):
    """Once a game, on anybody's day, turn one of your cards face up."""

    critter: HandIndex


class StandIn(Action, frozen=True, tag="stand_in"):
    """Have a bot play the day of someone who is away, knowing only what they know."""

    turn: Natural
    answer: HandsMove | None = None  # filled in by the server


AnyHandsAction = PlayCard | Wait | Show | StandIn | Back | Close


class Shown(Fact, frozen=True, tag="shown"):
    critter: Who
    place: int


class TookPlace(Fact, frozen=True, tag="took_place"):
    """The event's seat now holds this place's hand."""

    place: int


class Abandoned(Fact, frozen=True, tag="abandoned"):
    """The host ended the game before it was won or lost."""


AnyHandsFact = AnyFact | Shown | TookPlace | Abandoned
