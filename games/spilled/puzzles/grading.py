"""Difficulty, measured by how many lines win."""

from games.spilled.engine.actions import DAYS, HAND
from games.spilled.engine.cards import AREAS
from games.spilled.engine.setup import Difficulty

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
