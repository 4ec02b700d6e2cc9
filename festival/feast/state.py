"""A feast in play: the board, and what each place is keeping to itself."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from toadstool_festival.feast.board import Board, opening_board
from toadstool_festival.feast.facts import AnyFeastFact
from toadstool_festival.feast.rounds import Report
from toadstool_festival.feast.setup import Choice, FeastSetup

FeastStatus = Literal["playing", "won", "lost", "closed"]


class Place(Struct, frozen=True):
    """A basket and its clues. It remains when its holder leaves, for a newcomer to take over."""

    seat: int | None = None
    seen_by: frozenset[int] = frozenset()  # every seat that has read its clues
    choice: Choice | None = None
    pinned: bool = False  # the choice
    missed: int = 0  # rounds in a row that a bot has had to choose
    back_at: int | None = None  # when its holder came, or came back, if that was in this round


class Feast(Struct, frozen=True):
    setup: FeastSetup
    board: Board
    places: tuple[Place, ...]
    status: FeastStatus = "playing"
    since: int | None = None  # when this round began; None until every place has been taken
    pins_spent: int = 0
    pinned: tuple[tuple[int, int], ...] = ()  # each clue's place and index
    history: tuple[Report, ...] = ()

    @property
    def pins(self) -> int:
        return self.setup.pins - self.pins_spent

    def place_of(self, seat: int) -> int | None:
        return next((index for index, place in enumerate(self.places) if place.seat == seat), None)

    def with_place(self, index: int, **changes: Any) -> "Feast":
        changed = replace(self.places[index], **changes)
        return replace(self, places=(*self.places[:index], changed, *self.places[index + 1 :]))


Step = tuple[Feast, Sequence[AnyFeastFact]]


def lay_feast(setup: FeastSetup) -> Feast:
    return Feast(setup, opening_board(setup), (Place(),) * setup.places)
