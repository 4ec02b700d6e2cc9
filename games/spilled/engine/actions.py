"""What a player may ask for. An action on the board names the `turn` that the player was looking at."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from toadstool.rules import Action, Natural
from toadstool_games.spilled.engine.cards import AREAS

DAYS = 7
HAND = 2
HINT_LEVELS = 3

Slot = Annotated[int, Meta(ge=0, lt=HAND)]
AreaIndex = Annotated[int, Meta(ge=0, lt=AREAS)]
Day = Annotated[int, Meta(ge=1, le=DAYS)]

# A hand slot and an area, or waiting. In JSON: [1, 2] or "wait".
Move = tuple[Slot, AreaIndex] | Literal["wait"]
AnyMove = tuple[Natural, AreaIndex] | Literal["wait"]  # from a hand of any size


class Play(Action, frozen=True, tag="play"):
    """Play a critter. In `vote` this is a vote, and in `split` only your own half of it counts."""

    turn: Natural
    critter: Slot
    area: AreaIndex


class Wait(Action, frozen=True, tag="wait"):
    """Let the day run when no area is open."""

    turn: Natural


class Pick(Action, frozen=True, tag="pick"):
    """In `split`, choose the critter that the next player will place."""

    turn: Natural
    critter: Slot


class CloseVote(Action, frozen=True, tag="close_vote"):
    """In `vote`, once time is up, run the day on the votes cast so far."""

    turn: Natural


class Suggest(Action, frozen=True, tag="suggest"):
    """Point at a critter, an area or both. With neither, withdraw your suggestion."""

    turn: Natural
    critter: Slot | None = None
    area: AreaIndex | None = None


class Rewind(Action, frozen=True, tag="rewind"):
    """Return to the morning of a day already played. Day 1 is a retry."""

    turn: Natural
    day: Day


class Back(Action, frozen=True, tag="back"):
    """Be waited for again, after the others have played on without you. Any other action says so too."""


class KeepTurn(Action, frozen=True, tag="keep_turn"):
    """Finish the move that you had begun when someone's arrival made it theirs."""

    turn: Natural


class OfferMeter(Action, frozen=True, tag="offer_meter"):
    """The host lets spectators see how many winning lines are left. A win is then not clean."""


class Answer(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a hint reveals. A winnable board on which the only move is to wait has no critter or area."""

    winnable: bool
    critter: Slot | None = None  # from level 2
    area: AreaIndex | None = None  # at level 3
    rewind_to: Day | None = None  # if it cannot be won: the last morning on which it could

    @classmethod
    def revealing(cls, move: Move, level: int) -> "Answer":
        """As much of a winning move as a hint of this level gives away."""
        if move == "wait" or level == 1:
            return cls(winnable=True)
        return cls(winnable=True, critter=move[0], area=move[1] if level == HINT_LEVELS else None)


class Hint(Action, frozen=True, tag="hint"):
    """Level 1: can we still win? Level 2: with which critter? Level 3: with which move?"""

    turn: Natural
    level: Annotated[int, Meta(ge=1, le=HINT_LEVELS)]
    answer: Answer | None = None  # filled in by the server


BoardAction = Play | Wait | Pick | CloseVote | Suggest | Rewind | Hint | KeepTurn
AnyAction = BoardAction | Back | OfferMeter
