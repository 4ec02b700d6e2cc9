"""The daily puzzle: one for everyone, from midnight UTC to midnight UTC."""

from datetime import UTC, date, datetime, time, timedelta

import msgspec
from django.utils import timezone

from games.kernel.shapes import to_json
from games.spilled import library, stock
from games.spilled.catalog import Catalog
from games.spilled.engine.setup import Difficulty, Setup
from games.spilled.models import DEFAULT_PACK, AuthoredPuzzle, Daily

DIFFICULTY: Difficulty = "medium"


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
    daily = Daily.objects.filter(date=day).first()
    if daily is None:
        setup = msgspec.structs.replace(_choose(day), daily=day)
        daily, _ = Daily.objects.get_or_create(date=day, defaults={"setup": to_json(setup)})
    return msgspec.convert(daily.setup, Setup)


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
