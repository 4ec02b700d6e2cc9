"""Deals of a given level on the ladder.

It tries seeds of the generator until one deals a puzzle that the ladder agrees about. So a rated deal still
has a seed that deals it, and its count of winning lines is within its grade's band.
"""

import hashlib

from msgspec import Struct

from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.cards import Cards, Deal
from toadstool_games.spilled.engine.rating import Rating
from toadstool_games.spilled.engine.setup import Difficulty, Setup
from toadstool_games.spilled.puzzles import generator, ladder
from toadstool_games.spilled.puzzles.grading import BANDS, Grade
from toadstool_games.spilled.puzzles.sites import Atlas
from toadstool_games.spilled.puzzles.solver import Solver

# The search ends at either limit. Work is counted and not timed, so that a seed always deals the same.
MAX_SEEDS = 80
MAX_SITES = 150_000


class Rated(Struct, frozen=True):
    seed: str  # deals this puzzle, given to the generator with its difficulty
    deal: Deal
    winning_lines: int
    level: int | None = None  # none if the cards gave nothing at the level that was asked for

    def setup(self, pack: str | None) -> Setup:
        """The deal's setup. It leaves out the seed, since not every room may show it."""
        return labelled(self.deal, Grade(self.winning_lines, self.level), pack)


def labelled(deal: Deal, grade: Grade, pack: str | None) -> Setup:
    return Setup(
        deal,
        "turns",
        difficulty=grade.difficulty,
        winning_lines=grade.winning_lines,
        rating=Rating(ladder.LADDER, grade.level) if grade.level else None,
        pack=pack,
    )


def assess(deal: Deal) -> Grade:
    atlas = Atlas()
    lines = Solver(atlas).count(Board.dealt(deal))
    return Grade(lines, ladder.rate(deal, atlas) if lines else None)


def deal(cards: Cards, level: int | Difficulty, seed: str) -> Rated:
    """A deal of one level, or of any level within a difficulty. If the cards are too plain to give one, it is
    graded by its winning lines alone."""
    levels = [each for each in ladder.LEVELS if level in (each, ladder.grade_of(each))]
    difficulty, sites = ladder.grade_of(levels[0]), 0
    for number in range(MAX_SEEDS):
        tried, atlas = _short_seed(seed, number), Atlas()
        candidate = generator.first_candidate(cards, difficulty, tried)
        # The ladder is much quicker than the solver, so it goes first.
        if candidate and (found := ladder.rate(candidate, atlas, up_to=levels[-1])) in levels:
            lines = Solver(atlas).count(Board.dealt(candidate))
            if lines in BANDS[difficulty]:
                return Rated(tried, candidate, lines, found)
        sites += len(atlas)
        if sites > MAX_SITES:
            break
    made = generator.generate(cards, difficulty, tried)
    return Rated(tried, made.deal, made.winning_lines)


def _short_seed(seed: str, number: int) -> str:
    """Short enough to be read out to a friend."""
    return hashlib.sha256(f"{number}/{seed}".encode(errors="surrogatepass")).hexdigest()[:8]
