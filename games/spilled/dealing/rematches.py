"""Play again: a game like the last one, with any changes that the host asks for. The next player begins it.
`seats` gives, for each player of the new room, the seat that they had in the last."""

from collections.abc import Sequence

from msgspec.structs import replace

from toadstool.game import Opening
from toadstool.rules import Invalid, JsonObject, read
from toadstool_games.spilled.content.catalog import Catalog, PackCards
from toadstool_games.spilled.dealing import hands, openings, trail
from toadstool_games.spilled.engine.setup import Mode, Setup
from toadstool_games.spilled.hands.setup import HandsSetup
from toadstool_games.spilled.hands.state import HandsState
from toadstool_games.spilled.wire import NextOptions


def after_puzzle(last: Setup, options: JsonObject, seats: Sequence[int | None]) -> Opening:
    changes = read(options, NextOptions, "options", "bad_options")
    if lesson := _lesson(last, changes, last.mode):
        return lesson
    mode, first = changes.mode or last.mode, _next_to_start(last.first, seats)
    if last.playtest and mode != "hands":
        return openings.open_next(replace(last, mode=mode, first=first))

    # A play-test goes on with the cards that it had, since its players may not be staff.
    key = last.pack or ""
    pack = PackCards(key, key, "", False, last.deal.cards) if last.playtest else _published(key)
    if mode != "hands":
        return openings.open_fresh(pack, changes.difficulty or last.difficulty, mode, first)
    level = changes.difficulty or ("hard" if last.difficulty == "expert" else last.difficulty)
    return hands.open_fresh(pack, level, hands.places_for(len(seats)), first)


def after_hands(last: HandsState, options: JsonObject, seats: Sequence[int | None]) -> Opening:
    changes, setup = read(options, NextOptions, "options", "bad_options"), last.setup
    if lesson := _lesson(setup, changes, "turns"):
        return lesson
    key, first = setup.pack or "", _next_to_start(last.places[0].seat or 0, seats)
    pack = Catalog.load(drafts=True).find(key)
    if pack and not pack.published and setup.practice is not None:  # a play-test
        pack = replace(pack, cards=setup.cards)
    else:
        pack = _published(key)
    difficulty = changes.difficulty or setup.difficulty
    if changes.mode is None or changes.mode == "hands":
        return hands.open_fresh(pack, difficulty, hands.places_for(len(seats)), first)
    return openings.open_fresh(pack, difficulty, changes.mode, first)


def _lesson(last: Setup | HandsSetup, changes: NextOptions, mode: Mode) -> Opening | None:
    """The lesson that the host asks for, or the last one again."""
    if changes.lesson is None:
        return openings.unlisted(last) if last.lesson and changes == NextOptions() else None
    if changes.mode or changes.difficulty:
        raise Invalid("conflicting_options", "The option `lesson` cannot be combined with another.")
    return openings.unlisted(trail.lesson_setup(changes.lesson, mode))


def _published(key: str) -> PackCards:
    return Catalog.load(drafts=False).pack_or_default(key)


def _next_to_start(starter: int, seats: Sequence[int | None]) -> int:
    """The new seat of whoever sat next after the last game's starter. Newcomers wait for a later turn."""
    round_the_table = [(old <= starter, old, new) for new, old in enumerate(seats) if old is not None]
    return min(round_the_table)[2] if round_the_table else 0
