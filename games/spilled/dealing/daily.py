"""The daily puzzle: one for everyone, from midnight UTC to midnight UTC."""

import threading
from datetime import UTC, date, datetime, time, timedelta

import msgspec
from django.utils import timezone

from games.rooms.system import database
from games.spilled.content.catalog import Catalog
from games.spilled.dealing import library, stock
from games.spilled.engine.setup import Difficulty, Setup
from games.spilled.models import DEFAULT_PACK, AuthoredPuzzle, Daily
from toadstool.rules import to_json

DIFFICULTY: Difficulty = "medium"

_fixing = threading.Lock()


def today() -> date:
    return date_of(timezone.now())


def date_of(moment: datetime) -> date:
    return moment.astimezone(UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


def shelves_of(catalog: Catalog) -> list[stock.Shelf]:
    pack = catalog.find(DEFAULT_PACK)
    return [stock.Shelf(pack.cards, DIFFICULTY, reserved=True)] if pack and pack.dealable else []


def setup_for(day: date) -> Setup:
    """The first caller fixes the day's puzzle, cards included. Of several at once, one wins for all."""
    daily = Daily.objects.filter(date=day).first() or _fix(day)
    return msgspec.convert(daily.setup, Setup)


def _fix(day: date) -> Daily:
    # A crowd that arrives at midnight waits for one puzzle, rather than each asking the solver for its own.
    # Those who wait give their connections back, or the one who is dealing might find none left.
    database.release()
    with _fixing:
        if daily := Daily.objects.filter(date=day).first():
            return daily
        setup = msgspec.structs.replace(_choose(day), daily=day)
        return Daily.objects.get_or_create(date=day, defaults={"setup": to_json(setup)})[0]


def _choose(day: date) -> Setup:
    catalog = Catalog.load(drafts=False)
    scheduled = AuthoredPuzzle.objects.filter(daily_on=day, published=True).first()
    if scheduled and (setup := library.setup_of(scheduled, catalog)) and setup.winning_lines:
        return setup
    pack = catalog.dealable_pack(DEFAULT_PACK)
    stocked = stock.take(stock.Shelf(pack.cards, DIFFICULTY, reserved=True))
    return Setup(
        stocked.deal, "turns", difficulty=DIFFICULTY, winning_lines=stocked.winning_lines, pack=pack.key
    )
