"""From a room's options to its event 0."""

from collections.abc import Callable
from datetime import date, datetime

import msgspec
from msgspec import UNSET

from toadstool.game import Opening
from toadstool.rules import Invalid, Refusal, to_json
from toadstool_games.spilled.content.catalog import Catalog, PackCards
from toadstool_games.spilled.dealing import daily, dates, library, solving, stock, trail, tutorial
from toadstool_games.spilled.dealing.dates import NEVER
from toadstool_games.spilled.engine.rules import RULES
from toadstool_games.spilled.engine.setup import MAX_LABEL_LENGTH, Difficulty, Mode, Setup
from toadstool_games.spilled.files.puzzle_file import read_puzzle
from toadstool_games.spilled.hands.rules import HANDS
from toadstool_games.spilled.hands.setup import HandsSetup
from toadstool_games.spilled.models import DEFAULT_PACK, AuthoredPuzzle
from toadstool_games.spilled.puzzles import rated
from toadstool_games.spilled.wire import PuzzleOptions

DEFAULT_DIFFICULTY: Difficulty = "easy"

_SOLE_SOURCES = ("puzzle", "authored", "daily", "tutorial", "lesson")
_GENERATOR_OPTIONS = ("difficulty", "seed", "pack")


def open_room(options: PuzzleOptions, *, staff: bool) -> Opening:
    _refuse_conflicts(options)
    if options.lesson is not UNSET:
        return unlisted(trail.lesson_setup(options.lesson, options.mode, staff=staff))
    if options.tutorial:
        return _opening(tutorial.setup(), options.mode)
    if options.daily:
        day = dates.today() if options.daily is True else options.daily
        return _open_daily(day, options.mode, archive=options.archive)

    catalog = Catalog.load(drafts=staff)
    if options.authored is not UNSET:
        return _open_authored(options.authored, options.mode, catalog, staff=staff)
    if options.puzzle is not UNSET:
        # Not graded: a bot that replays a known game should not wait for the solver.
        deal = read_puzzle(options.puzzle, catalog.cards)
        setup = Setup(deal, options.mode, pack=catalog.home_of(deal))
        listed_from = daily.secret_until(deal.puzzle)
    else:
        pack = catalog.dealable_pack(DEFAULT_PACK if options.pack is UNSET else options.pack)
        seed = None if options.seed is UNSET else str(options.seed)
        setup = _generated(pack, options.difficulty or DEFAULT_DIFFICULTY, seed)
        listed_from = None
    return _opening(setup, options.mode, NEVER if catalog.drafts_in(setup.deal) else listed_from)


def seeded_deals(options: PuzzleOptions) -> Callable[[bytes], Opening]:
    if options.daily:
        raise Invalid("unseeded", "A daily puzzle is dealt in secret, so no seed can repeat it.")
    if any(_is_given(options, name) for name in (*_SOLE_SOURCES, "seed")):
        opening = open_room(options, staff=True)
        return lambda seed: opening
    _refuse_conflicts(options)
    pack = Catalog.load(drafts=True).dealable_pack(DEFAULT_PACK if options.pack is UNSET else options.pack)
    difficulty = options.difficulty or DEFAULT_DIFFICULTY
    return lambda seed: _opening(rated.deal(pack.cards, difficulty, seed.hex()).setup(pack.key), options.mode)


def unlisted(setup: Setup | HandsSetup) -> Opening:
    """For a lesson or a run's position, which never reach the lobby."""
    return Opening(to_json(setup), NEVER, HANDS.version if isinstance(setup, HandsSetup) else RULES.version)


def open_next(last: Setup) -> Opening:
    """A fresh puzzle like the last one. A play-test repeats, as its players may not be staff."""
    if last.playtest:
        return _opening(msgspec.structs.replace(last, start=None), last.mode, NEVER)
    return open_fresh(
        Catalog.load(drafts=False).pack_or_default(last.pack), last.difficulty, last.mode, last.first
    )


def open_fresh(pack: PackCards, difficulty: Difficulty | None, mode: Mode, first: int) -> Opening:
    setup = _generated(pack, difficulty or DEFAULT_DIFFICULTY, None)
    return _opening(msgspec.structs.replace(setup, first=first), mode, None if pack.published else NEVER)


def _refuse_conflicts(options: PuzzleOptions) -> None:
    if options.archive and not options.daily:
        raise Invalid("conflicting_options", "The option `archive` goes only with `daily`.")
    given = [name for name in (*_SOLE_SOURCES, *_GENERATOR_OPTIONS) if _is_given(options, name)]
    if len(given) > 1 and given[0] in _SOLE_SOURCES:
        problem = f"The option `{given[0]}` decides the puzzle, so it cannot be combined with `{given[1]}`."
        raise Invalid("conflicting_options", problem)


def _is_given(options: PuzzleOptions, name: str) -> bool:
    return getattr(options, name) is not UNSET and getattr(options, name) is not False


def _generated(pack: PackCards, difficulty: Difficulty, seed: str | None) -> Setup:
    if seed is None:
        made = stock.take(stock.Shelf(pack.cards, difficulty))
    else:
        seeded = solving.generated(pack.cards, difficulty, seed)
        made = stock.Stocked(seed, seeded.deal, seeded.winning_lines)
    shown = made.seed if len(made.seed) <= MAX_LABEL_LENGTH else None
    return msgspec.structs.replace(made.setup(pack.key), seed=shown)


def _open_daily(day: date, mode: Mode, *, archive: bool) -> Opening:
    dates.require_playable(day)
    setup = msgspec.structs.replace(daily.setup_for(day), archive=archive or dates.is_over(day))
    return _opening(setup, mode, dates.end_everywhere(day))


def _open_authored(id_or_slug: int | str, mode: Mode, catalog: Catalog, *, staff: bool) -> Opening:
    shown = library.find(library.on_show(dates.oldest_today()), id_or_slug)
    authored = shown or (library.find(AuthoredPuzzle.objects.all(), id_or_slug) if staff else None)
    if authored is None:
        raise Invalid("unknown_puzzle", f"There is no published puzzle {str(id_or_slug)[:80]!r}.")
    setup = library.setup_of(authored, catalog)
    if setup is None:
        raise Refusal("missing_card", f"{authored.title} names a card that is no longer available.")
    if not setup.winning_lines and not staff:
        raise Refusal("unwinnable", f"{authored.title} can no longer be won, as its cards have changed.")
    return _opening(setup, mode, None if shown else NEVER)


def _opening(setup: Setup, mode: Mode, listed_from: datetime | None = None) -> Opening:
    setup = msgspec.structs.replace(setup, mode=mode, plays_on=True, playtest=listed_from == NEVER)
    return Opening(to_json(setup), listed_from, RULES.version)
