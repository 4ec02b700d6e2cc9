"""Difficulty: by the ladder where a deal has been rated, and otherwise by how many lines win."""

from msgspec import Struct

from toadstool_games.spilled.engine.actions import DAYS, HAND
from toadstool_games.spilled.engine.cards import AREAS
from toadstool_games.spilled.engine.setup import Difficulty
from toadstool_games.spilled.puzzles import ladder

MOST_LINES: int = (HAND * AREAS) ** DAYS

BANDS: dict[Difficulty, range] = {
    "easy": range(2000, MOST_LINES + 1),
    "medium": range(300, 2000),
    "hard": range(30, 300),
    "expert": range(1, 30),
}


def grade(winning_lines: int) -> Difficulty | None:
    """None for a puzzle that cannot be won."""
    return next((difficulty for difficulty, band in BANDS.items() if winning_lines in band), None)


class Grade(Struct, frozen=True):
    winning_lines: int
    level: int | None = None

    @property
    def difficulty(self) -> Difficulty | None:
        return ladder.grade_of(self.level) if self.level else grade(self.winning_lines)
