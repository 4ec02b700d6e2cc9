"""A lesson as a pack file holds it."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from toadstool_games.spilled.engine.actions import DAYS, AnyMove
from toadstool_games.spilled.engine.cards import Cards
from toadstool_games.spilled.engine.setup import Sentence

MAX_LESSONS = 100  # in one pack
MAX_SLUG_LENGTH = 50
MAX_HEADING_LENGTH = 60
MAX_POSITION = 9999

Heading = Annotated[str, Meta(min_length=1, max_length=MAX_HEADING_LENGTH)]


class LessonEntry(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    slug: Annotated[str, Meta(min_length=1, max_length=MAX_SLUG_LENGTH)]
    title: Heading
    chapter: Heading
    position: Annotated[int, Meta(ge=0, le=MAX_POSITION)]  # on the trail, among the lessons of every pack
    before: Sentence
    after: Sentence
    hands: bool = False
    published: bool = True
    puzzle: Any  # as in a puzzle file
    moves: Annotated[tuple[AnyMove, ...], Meta(max_length=DAYS - 1)] = ()
    cards: Cards | None = None  # only if the pack's own are not those that the lesson was made with
