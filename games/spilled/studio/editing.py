"""The one way that content changes: all or nothing, with every authored puzzle graded again.

An edit is rehearsed in a transaction. The solver must not run while that holds the database's write lock, so
if a grade is unknown the edit is rolled back, the deal is solved, and the edit is made again.
"""

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import date
from functools import partial
from typing import TypeVar

import msgspec
from django.db import transaction

from toadstool.server import Unavailable
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import dates, fingerprints, solving
from toadstool_games.spilled.engine.cards import Deal
from toadstool_games.spilled.models import AuthoredPuzzle
from toadstool_games.spilled.puzzles.grading import Grade
from toadstool_games.spilled.studio import checks
from toadstool_games.spilled.studio.checks import Unplayable as Unplayable
from toadstool_games.spilled.studio.checks import Unsolved as Unsolved

T = TypeVar("T")

MAX_REHEARSALS = 6


class Consequence(msgspec.Struct, frozen=True):
    """What an edit does to one published puzzle."""

    title: str
    lines_before: int
    lines_after: int | None
    withdrawn_because: str | None
    cancelled_daily: date | None
    level_before: int | None = None
    level_after: int | None = None

    @property
    def grade_before(self) -> str:
        return grade_in_words(self.lines_before, self.level_before)

    @property
    def grade_after(self) -> str:
        return grade_in_words(self.lines_after, self.level_after)

    @property
    def notice(self) -> str:
        if self.withdrawn_because:
            return f"“{self.title}” is now a draft: {self.withdrawn_because}."
        return f"“{self.title}” has a new grade: {self.grade_after.lower()}."


class Unconfirmed(Exception):
    """The edit was rolled back, because its author has not yet seen what it does."""

    def __init__(self, consequences: list[Consequence]) -> None:
        self.consequences = consequences
        # Consent is to these consequences. If someone else's edit changes them, the author is asked again.
        self.token = hashlib.sha256(msgspec.json.encode(consequences)).hexdigest()


def commit(
    edit: Callable[[], T],
    confirmed: str = "",
    turn: Callable[[], AbstractContextManager[None]] = transaction.atomic,
) -> tuple[T, list[str]]:
    """Make an edit, which may be called more than once. `confirmed` is an earlier Unconfirmed's token.

    `turn` opens the transaction. The admin's also keeps out other edits, and writes the history.
    Returns the edit's result, and what its author should be told.
    """
    for _ in range(MAX_REHEARSALS):
        try:
            with turn():
                before = checks.Before.load()
                result = edit()
                catalog = Catalog.load(drafts=True)
                checks.require_packs_that_deal(before, catalog)
                consequences = _settle(catalog)
                checks.require_dailies_in_play(before)
                if consequences and (question := Unconfirmed(consequences)).token != confirmed:
                    raise question
                return result, [*(each.notice for each in consequences), *checks.notices(before, catalog)]
        except Unsolved as unsolved:
            for job in unsolved.jobs:
                job()
    raise Unavailable("busy", "Someone else is changing the same content. Try again.")


def grades_of(deals: list[Deal]) -> list[Grade]:
    """Call it only from inside an edit, which it may restart."""
    grades = [solving.known_grade(deal) for deal in deals]
    if unknown := [deal for deal, grade in zip(deals, grades, strict=True) if grade is None]:
        raise Unsolved([partial(solving.grade, deal) for deal in unknown])
    return [grade for grade in grades if grade is not None]


def regrade(puzzles: list[AuthoredPuzzle], catalog: Catalog) -> None:
    """Bring the puzzles' grades up to date, without saving them."""
    stale = []
    for puzzle in puzzles:
        deal = catalog.deal(puzzle.puzzle)
        if deal is None:
            puzzle.winning_lines, puzzle.level, puzzle.graded_as = None, None, ""
        elif puzzle.graded_as != fingerprints.of_deal(deal):
            stale.append((puzzle, deal))
    for (puzzle, deal), grade in zip(stale, grades_of([deal for _, deal in stale]), strict=True):
        puzzle.winning_lines, puzzle.level = grade.winning_lines, grade.level
        puzzle.graded_as = fingerprints.of_deal(deal)


def grade_in_words(lines: int | None, level: int | None = None) -> str:
    if lines is None:
        return "A card is missing"
    if difficulty := Grade(lines, level).difficulty:
        rating = f" (level {level})" if level else ""
        return f"{difficulty.title()}{rating}, {lines:,} winning {'line' if lines == 1 else 'lines'}"
    return "Cannot be won"


def obstacle(puzzle: AuthoredPuzzle, catalog: Catalog) -> str | None:
    """Why a freshly graded puzzle may not be published, as the end of a sentence."""
    deal = catalog.deal(puzzle.puzzle)
    if deal is None:
        return f"there is no card named {' or '.join(catalog.missing(puzzle.puzzle))}"
    if not puzzle.winning_lines:
        return "it cannot be won"
    if drafts := catalog.drafts_in(deal):
        return f"it has cards from the draft pack {drafts[0].name}"
    return None


def _settle(catalog: Catalog) -> list[Consequence]:
    """Regrade what the edit touched, and withdraw whatever may no longer be published."""
    puzzles = list(AuthoredPuzzle.objects.all())
    before = [(puzzle.grade, puzzle.graded_as) for puzzle in puzzles]
    regrade(puzzles, catalog)

    consequences = []
    for puzzle, (was, graded_as) in zip(puzzles, before, strict=True):
        reason = obstacle(puzzle, catalog) if puzzle.published else None
        is_regraded = puzzle.published and was.difficulty != puzzle.grade.difficulty
        cancelled = withdraw(puzzle) if reason else None
        if reason or is_regraded:
            consequences.append(
                Consequence(
                    puzzle.title,
                    was.winning_lines,
                    puzzle.winning_lines,
                    reason,
                    cancelled,
                    was.level,
                    puzzle.level,
                )
            )
        if reason or puzzle.graded_as != graded_as:
            puzzle.save()
    return consequences


def withdraw(puzzle: AuthoredPuzzle) -> date | None:
    """Make a puzzle a draft, without saving it. If that frees a date in the daily schedule, say which."""
    puzzle.published = False
    if puzzle.daily_on is None or puzzle.daily_on < dates.oldest_today():
        return None
    cancelled, puzzle.daily_on = puzzle.daily_on, None
    return cancelled
