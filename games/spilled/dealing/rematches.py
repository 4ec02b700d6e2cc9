"""Play again: a game like the last but for the host's changes, which the next player begins."""

from collections.abc import Sequence

from msgspec.structs import replace

from toadstool.game import Opening
from toadstool.rules import Invalid
from toadstool_games.spilled.content.catalog import Catalog, PackCards
from toadstool_games.spilled.dealing import hands, openings, trail
from toadstool_games.spilled.engine.state import State
from toadstool_games.spilled.hands.state import HandsState
from toadstool_games.spilled.wire import NextOptions


def open_after(last: State | HandsState, changes: NextOptions, seats: Sequence[int | None]) -> Opening:
    """`seats` gives the seat that each player of the new room had in the last."""
    if changes.lesson is not None:
        if changes.mode or changes.difficulty:
            raise Invalid("conflicting_options", "The option `lesson` cannot be combined with another.")
        kept_mode = last.setup.mode if isinstance(last, State) else "turns"
        return openings.unlisted(trail.lesson_setup(changes.lesson, kept_mode))
    if last.setup.lesson and changes == NextOptions():
        return openings.unlisted(last.setup)
    mode = changes.mode or ("hands" if isinstance(last, HandsState) else last.setup.mode)
    difficulty, pack = changes.difficulty or last.setup.difficulty, _pack_after(last)
    first = _next_to_start(last, seats)

    if mode != "hands":
        if isinstance(last, State) and last.setup.playtest:
            return openings.open_next(replace(last.setup, mode=mode, first=first))
        return openings.open_fresh(pack, difficulty, mode, first)
    if difficulty == "expert" and not changes.difficulty:
        difficulty = "hard"  # the hardest that Hands has
    return hands.open_fresh(pack, difficulty, hands.places_for(len(seats)), first)


def _pack_after(last: State | HandsState) -> PackCards:
    """A play-test goes on with the cards that it had, since its players may not be staff."""
    catalog, key = Catalog.load(drafts=True), last.setup.pack or ""
    pack = catalog.find(key)
    if isinstance(last, State) and last.setup.playtest:
        return PackCards(key, key, "", False, last.setup.deal.cards)
    if isinstance(last, HandsState) and last.setup.practice is not None and pack and not pack.published:
        return replace(pack, cards=last.setup.cards)
    return Catalog(tuple(each for each in catalog.packs if each.published)).pack_or_default(key)


def _next_to_start(last: State | HandsState, seats: Sequence[int | None]) -> int:
    """The new seat of whoever sat next after the last game's starter. Newcomers wait for a later turn."""
    starter = (last.places[0].seat or 0) if isinstance(last, HandsState) else last.setup.first
    round_the_table = [(old <= starter, old, new) for new, old in enumerate(seats) if old is not None]
    return min(round_the_table)[2] if round_the_table else 0
