"""Rules about content as a whole. They compare it before and after an edit, so that none escapes them."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from django.core.cache.backends.locmem import LocMemCache

from toadstool.rules import Refusal
from toadstool_games.spilled.content.catalog import Catalog, PackCards, kinds_of
from toadstool_games.spilled.dealing import dates, fingerprints, solving
from toadstool_games.spilled.engine.cards import Cards, Deal
from toadstool_games.spilled.engine.setup import Difficulty
from toadstool_games.spilled.models import DEFAULT_PACK, AuthoredPuzzle, Daily, Lesson
from toadstool_games.spilled.puzzles.grading import BANDS

_deals_a_puzzle = LocMemCache("spilled-pack-trials", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 1000}})


class Unplayable(Exception):
    """The edit was rolled back, and cannot be made. Its text says why."""


class Unsolved(Exception):
    """Restarts an edit once the solver has done these jobs, each of which must remember its result."""

    def __init__(self, jobs: Sequence[Callable[[], object]]) -> None:
        self.jobs = jobs


class Before(NamedTuple):
    catalog: Catalog
    dailies: dict[tuple[int, date], str]

    @classmethod
    def load(cls) -> "Before":
        return cls(Catalog.load(drafts=True), _played_dailies())


def require_packs_that_deal(before: Before, catalog: Catalog) -> None:
    """A pack that players can choose must deal them a puzzle."""
    was, classic = before.catalog.find(DEFAULT_PACK), catalog.find(DEFAULT_PACK)
    if was and was.dealable and not (classic and classic.dealable):
        raise Unplayable(
            "New games and the daily are dealt from the Classic pack, so it must keep "
            "at least one critter and one area."
        )
    offered = {pack.key: pack.cards for pack in before.catalog.packs if _is_offered(pack)}
    tried = set(map(fingerprints.of_cards, offered.values()))
    changed = [p for p in catalog.packs if _is_offered(p) and fingerprints.of_cards(p.cards) not in tried]
    for pack, deals in zip(changed, _can_deal([pack.cards for pack in changed]), strict=True):
        # One that an older release let through may take several edits to mend.
        if not deals and (pack.key not in offered or _can_deal([offered[pack.key]])[0]):
            draft = "" if pack.key == DEFAULT_PACK else " Until it can, keep it as a draft."
            raise Unplayable(
                f"Players could choose the pack “{pack.name}”, but its cards deal no puzzle at any "
                f"difficulty. Its critters must be able to gather several mushrooms in each area.{draft}"
            )


def require_dailies_in_play(before: Before) -> None:
    for day, title in _withdrawn_dailies(before):
        if not dates.is_over(day):
            raise Unplayable(
                f"“{title}” is the daily puzzle of {day}, and has been played. It cannot be withdrawn or "
                f"deleted, nor lose a card, until that day has ended everywhere, at {when_over(day)}."
            )


def when_over(day: date) -> str:
    return f"{dates.end_everywhere(day):%H:%M UTC on %Y-%m-%d}"


def notices(before: Before, catalog: Catalog) -> Iterator[str]:
    """What an edit's author might otherwise get wrong about it."""
    for day, title in _withdrawn_dailies(before):
        yield f"“{title}” was played as the daily of {day}, so players still get it in the archive."
    known = {pack.key for pack in before.catalog.packs if pack.published and not pack.dealable}
    for pack in catalog.packs:
        if pack.published and not pack.dealable and pack.key not in known:
            yield (
                f"The pack “{pack.name}” can deal nothing, so players are not offered it. It needs at least "
                "one critter and one area. Puzzles and lessons can use its cards meanwhile."
            )
    if gone := kinds_of(before.catalog.cards) - kinds_of(catalog.cards):
        deals = {row: Deal.of(row.problem.puzzle, row.problem.cards) for row in Lesson.objects.all()}
        if titles := [f"“{row}”" for row, deal in deals.items() if gone & kinds_of(deal.cards)]:
            yield (
                "Lessons keep their own copy of a card that is renamed or deleted, so that their words stay "
                f"true. To change these, open each and choose another card: {', '.join(titles)}."
            )


def _is_offered(pack: PackCards) -> bool:
    return pack.published and pack.dealable


def _can_deal(packs: list[Cards]) -> list[bool]:
    known = [_deals_a_puzzle.get(fingerprints.of_cards(cards)) for cards in packs]
    if unknown := [cards for cards, deals in zip(packs, known, strict=True) if deals is None]:
        raise Unsolved([partial(_try_dealing, cards) for cards in unknown])
    return known


def _try_dealing(cards: Cards) -> None:
    def deals(difficulty: Difficulty) -> bool:
        try:
            solving.generated(cards, difficulty, "trial")
        except Refusal as refusal:
            if refusal.code != "no_puzzle":
                raise
            return False
        return True

    _deals_a_puzzle.set(fingerprints.of_cards(cards), any(map(deals, BANDS)))


def _played_dailies() -> dict[tuple[int, date], str]:
    rows = AuthoredPuzzle.objects.filter(published=True, daily_on__in=Daily.objects.values("date"))
    return {(pk, day): title for pk, day, title in rows.values_list("pk", "daily_on", "title") if day}


def _withdrawn_dailies(before: Before) -> list[tuple[date, str]]:
    now = _played_dailies()
    return [(day, title) for (pk, day), title in before.dailies.items() if (pk, day) not in now]
