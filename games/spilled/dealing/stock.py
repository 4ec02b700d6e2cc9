"""Rated puzzles made ahead of time, so that a new game need not wait for the solver.

A shelf is named after the fingerprint of its cards, so an edit leaves the old stock unreachable at once.
"""

import contextlib
import secrets
import threading
import time
from functools import partial

import msgspec
from django.core.cache.backends.locmem import LocMemCache
from django.db.models import Count, QuerySet

from toadstool.rules import Refusal, to_json
from toadstool.server import pool
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import fingerprints, solving
from toadstool_games.spilled.engine.cards import Cards, Deal, Puzzle
from toadstool_games.spilled.engine.setup import Difficulty
from toadstool_games.spilled.hands import dealer
from toadstool_games.spilled.models import StockedPuzzle
from toadstool_games.spilled.puzzles import rated
from toadstool_games.spilled.puzzles.generator import GENERATOR_VERSION
from toadstool_games.spilled.puzzles.grading import BANDS
from toadstool_games.spilled.puzzles.ladder import LADDER

SHELF_SIZE = 32  # enough for a class that all press at once
STARTER_SIZE = 12  # how many of each open shelf come with the server
REFILL_SECONDS = 10  # after which the game's other background work has a turn
BACKGROUND_SECONDS = 30
# Some packs cannot make some difficulties. Such a shelf is left alone for this long.
RETRY_SECONDS = 600

_failed_shelves = LocMemCache("spilled-failed-shelves", {"TIMEOUT": RETRY_SECONDS})
_dealing_to_order = threading.Lock()


Stocked = rated.Rated


class Shelf(msgspec.Struct, frozen=True):
    cards: Cards
    difficulty: Difficulty
    # Kept for the daily puzzle: nothing on it is ever shipped, or dealt to an ordinary room.
    reserved: bool = False
    places: int | None = None  # if its deals are for Hands
    level: int | None = None  # if only one of its difficulty's levels will do
    can_wait: bool = False  # it is filled only once the others are full

    @property
    def name(self) -> str:
        if self.places:
            purpose, cards = f"hands-{self.places}", fingerprints.of_cards(self.cards, dealer.DEALER_VERSION)
        else:
            purpose = "daily" if self.reserved else "open"
            cards = fingerprints.of_cards(self.cards, GENERATOR_VERSION, LADDER)
        return f"{purpose}:{self.level or self.difficulty}:{cards}"

    @property
    def size(self) -> int:
        return 1 if self.reserved else SHELF_SIZE

    @property
    def secret(self) -> bool:
        """Whether nobody may meet a deal beforehand: it is never dealt twice, and its seed is never shown."""
        return self.reserved or self.places is not None


def shelves_of(catalog: Catalog) -> list[Shelf]:
    return [Shelf(pack.cards, difficulty) for difficulty in BANDS for pack in catalog.packs if pack.dealable]


def take(shelf: Shelf) -> Stocked:
    """A puzzle that nobody has been dealt, unless a burst of rooms has emptied the shelf."""
    rows = StockedPuzzle.objects.filter(shelf=shelf.name)
    for row in rows.filter(dealt=False).order_by("?"):
        # Of all the workers that race for a row, exactly one changes it.
        if rows.filter(pk=row.pk, dealt=False).update(dealt=True):
            return _unpack(shelf, row)

    spare = None if shelf.secret else rows.order_by("?").first()
    if spare is None:
        return _make_to_order(shelf, queue=not shelf.reserved)  # a daily is dealt once, for everybody
    # Only one room at a time waits for a new puzzle. In a burst the others reuse old ones, which leaves the
    # pool free for hints.
    if _dealing_to_order.acquire(blocking=False):
        try:
            with contextlib.suppress(Refusal):
                return _make_to_order(shelf, queue=False)
        finally:
            _dealing_to_order.release()
    return _unpack(shelf, spare)


def refill(shelves: list[Shelf]) -> None:
    """Throw out the stock of cards that have changed, and spend a while dealing for the emptiest shelves."""
    by_name, until = {shelf.name: shelf for shelf in shelves}, time.monotonic() + REFILL_SECONDS
    _discard(StockedPuzzle.objects.exclude(shelf__in=by_name))
    while name := _emptiest(by_name):
        try:
            stocked = _make(by_name[name], BACKGROUND_SECONDS, background=True)
        except Refusal as refusal:
            if refusal.code != "busy":
                _failed_shelves.set(name, True)
            return
        _shelve(by_name[name], stocked, dealt=False)
        if time.monotonic() >= until:
            return


def discard_secrets() -> None:
    """Empty every shelf but the open ones, whose puzzles may be dealt twice anyway."""
    _discard(StockedPuzzle.objects.exclude(shelf__startswith="open:"))


def _emptiest(shelves: dict[str, Shelf]) -> str | None:
    """Counted afresh for each deal, since rooms take from the shelves and other workers add to them."""
    fresh = dict(StockedPuzzle.objects.filter(dealt=False).values_list("shelf").annotate(Count("pk")))
    short = [
        name
        for name, shelf in shelves.items()
        if fresh.get(name, 0) < shelf.size and name not in _failed_shelves
    ]
    return min(short, key=lambda name: (shelves[name].can_wait, fresh.get(name, 0)), default=None)


def _make(shelf: Shelf, seconds: float, *, background: bool = False, queue: bool = True) -> Stocked:
    seed, run = secrets.token_hex(16), partial(pool.run, seconds=seconds, background=background, queue=queue)
    if shelf.places:
        made = run(dealer.deal, shelf.cards, shelf.places, shelf.difficulty, seed)
        return Stocked(seed, made.deal, made.winning_lines)
    return run(rated.deal, shelf.cards, shelf.level or shelf.difficulty, seed)


def _make_to_order(shelf: Shelf, *, queue: bool) -> Stocked:
    stocked = _make(shelf, solving.GENERATING_SECONDS, queue=queue)
    _shelve(shelf, stocked, dealt=True)
    return stocked


def _shelve(shelf: Shelf, stocked: Stocked, *, dealt: bool) -> None:
    StockedPuzzle.objects.create(
        shelf=shelf.name,
        seed=stocked.seed,
        file=to_json(stocked.deal.puzzle),
        winning_lines=stocked.winning_lines,
        level=stocked.level,
        dealt=dealt,
    )
    spares = StockedPuzzle.objects.filter(shelf=shelf.name, dealt=True).order_by("-pk")
    _discard(spares[shelf.size :])


def _discard(rows: QuerySet[StockedPuzzle]) -> None:
    # Even a DELETE that finds nothing would take SQLite's one write lock.
    if ids := list(rows.values_list("pk", flat=True)):
        StockedPuzzle.objects.filter(pk__in=ids).delete()


def _unpack(shelf: Shelf, row: StockedPuzzle) -> Stocked:
    deal = Deal.of(msgspec.convert(row.file, Puzzle), shelf.cards)
    return Stocked(row.seed, deal, row.winning_lines, row.level)
