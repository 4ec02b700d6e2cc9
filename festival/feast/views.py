"""The shapes of what players, spectators and the lobby are shown."""

from typing import Literal

from msgspec import Struct

from toadstool.rules import View
from toadstool_festival.feast.actions import Choose
from toadstool_festival.feast.board import Basket, Diner, Outcome
from toadstool_festival.feast.rounds import Report
from toadstool_festival.feast.setup import Choice
from toadstool_festival.feast.state import FeastStatus
from toadstool_festival.feast.wood import Clue, Crop, Size, Stocks


class SpotView(Struct, frozen=True):
    id: int
    name: str
    picture: str
    crop: Crop
    taken: int
    empty: bool  # somebody has come up short here
    tasted: bool | None  # whether it poisoned a guest who does not resist
    # All that follows from what the viewer knows:
    sizes: tuple[Size, ...]
    left: tuple[int, ...]  # for each of those sizes
    poisonous: bool | None


class ClueCard(Struct, frozen=True):
    place: int
    index: int  # among the clues of that place
    clue: Clue
    text: str
    pinned: bool


class PlaceView(Struct, frozen=True):
    seat: int | None  # null while it is free
    basket: Basket
    chosen: bool
    choice: Choice | None  # if it is the viewer's own, or pinned
    pinned: bool
    away: bool
    unpinned_clues: int


class Advice(Struct, frozen=True):
    choice: Choose
    text: str


class TurningPoint(Struct, frozen=True):
    round: int
    why: Literal["poison", "waste", "hunger", "close_call", "plenty"]
    text: str


class Ending(Struct, frozen=True):
    stars: int
    clues: tuple[ClueCard, ...]  # everybody's
    turning_point: TurningPoint | None  # null if it was closed before anything came of it
    solution: tuple[Report, ...]  # the dealer's way to three stars


class Limits(Struct, frozen=True):
    handful: int
    basket: int
    may_go_hungry: int
    pins: int


class FeastView(View, frozen=True):
    rules: Literal["festival/2"]
    status: FeastStatus
    difficulty: str
    title: str
    limits: Limits
    stocks: Stocks
    round: int
    rounds: int  # the last that any guest will wait for
    spots: tuple[SpotView, ...]
    guests: tuple[Diner, ...]
    unfed: int
    places: tuple[PlaceView, ...]
    place: int | None  # the viewer's own
    chosen: tuple[int, ...]  # seats
    clues: tuple[ClueCard, ...]  # the viewer's own
    choices: tuple[Choose, ...]
    pins: int
    pinned: tuple[ClueCard, ...]
    begun: bool  # every place has been taken
    clock: int | None  # seconds
    due_at: int | None  # from when `call_time` is accepted
    history: tuple[Report, ...]
    guided: bool
    advice: Advice | None
    ending: Ending | None


class FeastGlimpse(Struct, frozen=True):
    """For the lobby and history. It holds nothing that a spectator cannot see."""

    rules: Literal["festival/2"]
    preset: Literal["feast"]
    difficulty: str
    title: str
    outcome: Outcome | None
    closed: bool
    stars: int
    places: int
    round: int
    rounds: int
    guests: int
    content: int
    unfed: int
    faces: tuple[int, ...]  # the satisfaction of the latest guests to arrive
    meals: int
    guided: bool
