"""The daily puzzle: one for each date, the same for everyone, and harder from Monday to Sunday."""

import threading
from datetime import date, datetime

import msgspec

from toadstool.rules import to_json
from toadstool.server import pool
from toadstool.server.limits import RateLimit
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import dates, fingerprints, library, stock
from toadstool_games.spilled.engine.cards import Cards, Puzzle
from toadstool_games.spilled.engine.setup import Difficulty, Setup
from toadstool_games.spilled.models import DEFAULT_PACK, AuthoredPuzzle, Daily
from toadstool_games.spilled.puzzles import ladder

ARCHIVE_WAIT_SECONDS = 15
OLD_DAYS = RateLimit(
    "spilled.old_daily", "100 per 10 minutes", "days of the archive dealt for the first time on this server"
)

# Two locks, so that today's puzzle never waits for the archive.
_dealing_today, _dealing_archive = threading.Lock(), threading.Lock()


def level_of(day: date) -> int:
    return day.isoweekday()


def grade_of(day: date) -> tuple[Difficulty | None, int | None]:
    """A date's difficulty and level, found without dealing its puzzle. A scheduled puzzle, or one from before
    there were levels, need not match its weekday."""
    if stored := _stored(day):
        return stored.difficulty, stored.level
    if scheduled := _scheduled(day):
        return scheduled.grade.difficulty, scheduled.level
    return ladder.grade_of(level_of(day)), level_of(day)


def shelves_of(catalog: Catalog) -> list[stock.Shelf]:
    """A shelf of stock for each weekday, which also serves the archive. The coming days' shelves are filled
    first."""
    pack = catalog.find(DEFAULT_PACK)
    if pack is None or not pack.dealable:
        return []
    return [_shelf(pack.cards, dates.oldest_today() + ahead * dates.DAY) for ahead in range(7)]


def setup_for(day: date) -> Setup:
    """The date's puzzle, cards included. The first request stores it, and if several race, all get the one
    that was stored."""
    return _stored(day) or _fix(day)


def secret_until(puzzle: Puzzle) -> datetime | None:
    """If this puzzle is a daily that is still current in some time zone, the time at which it stops being
    so."""
    for daily in Daily.objects.filter(date__gte=dates.oldest_today()):
        dealt = msgspec.convert(daily.setup, Setup).deal.puzzle
        if fingerprints.of_puzzle(dealt) == fingerprints.of_puzzle(puzzle):
            return dates.end_everywhere(daily.date)
    return None


def was_dealt(puzzle: Puzzle, day: date) -> bool:
    stored = _stored(day)
    return stored is not None and stored.deal.puzzle == puzzle


def _stored(day: date) -> Setup | None:
    daily = Daily.objects.filter(date=day).first()
    return msgspec.convert(daily.setup, Setup) if daily else None


def _scheduled(day: date) -> AuthoredPuzzle | None:
    return AuthoredPuzzle.objects.filter(daily_on=day, published=True).first()


def _fix(day: date) -> Setup:
    # A crowd that arrives at midnight waits for one puzzle, rather than each asking the solver for its own.
    lock, wait = (_dealing_archive, ARCHIVE_WAIT_SECONDS) if dates.is_over(day) else (_dealing_today, None)
    with pool.holding(lock, seconds=wait):
        if stored := _stored(day):
            return stored
        setup = msgspec.structs.replace(_choose(day), daily=day)
        daily, _ = Daily.objects.get_or_create(date=day, defaults={"setup": to_json(setup)})
        return msgspec.convert(daily.setup, Setup)


def _choose(day: date) -> Setup:
    catalog, scheduled = Catalog.load(drafts=False), _scheduled(day)
    if scheduled and (setup := library.setup_of(scheduled, catalog)) and setup.winning_lines:
        return setup
    pack = catalog.dealable_pack(DEFAULT_PACK)
    if dates.is_over(day):
        OLD_DAYS.spend()
    return stock.take(_shelf(pack.cards, day)).setup(pack.key)


def _shelf(cards: Cards, day: date) -> stock.Shelf:
    level = level_of(day)
    return stock.Shelf(cards, ladder.grade_of(level), reserved=True, level=level)
