"""What one viewer is shown of a game of Hands."""

from typing import Literal

from msgspec import Struct

from toadstool.rules import View
from toadstool_games.spilled.engine.views import (
    AreaView,
    Awaiting,
    CritterView,
    Faces,
    Haul,
    LessonView,
    Result,
    Standing,
)
from toadstool_games.spilled.hands.setup import HandsMove, Level


class PlayedCard(Struct, frozen=True):
    day: int
    critter: CritterView  # as it was in the hand


class HandView(Struct, frozen=True):
    seat: int | None  # null while the place is free
    critters: tuple[CritterView | None, ...]  # null for a card that the viewer may not see
    played: tuple[PlayedCard, ...]  # the cards that have left this hand
    shown: int | None  # which of them is face up for all
    can_show: bool
    away: bool  # a bot has stood in, and may do so again at once
    days: tuple[int, ...]  # those that this place has yet to play


class HandsView(View, frozen=True):
    rules: Literal["spilled/2"]
    mode: Literal["hands"]
    turn: int
    day: int
    status: Standing
    queue: tuple[CritterView, ...]  # always empty
    hands: tuple[HandView, ...]  # by place; place 0 has the first day
    place: int | None  # the viewer's own
    areas: tuple[AreaView, ...]
    forecast: tuple[int, ...]  # as in a BoardView
    cards: Faces  # the whole pack
    spilled: tuple[int, ...]  # each area's mushrooms in the deal
    line: tuple[HandsMove, ...]  # the days played so far
    daily_hauls: tuple[int, ...]  # mushrooms gathered on each of those days
    hauls: tuple[Haul, ...]
    moves: tuple[HandsMove, ...]  # the viewer's own, so none on another's day
    awaiting: Awaiting | None  # null until every place has been taken, and once the game is over
    away: tuple[int, ...]  # the seats of the hands that are away; `back` ends that
    result: Result  # `forked` marks a practice game
    difficulty: Level | None
    pack: str | None
    lesson: LessonView | None = None
