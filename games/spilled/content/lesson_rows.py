"""Lessons into and out of a pack file."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError

from toadstool.inputs import place
from toadstool.rules import Invalid, to_json
from toadstool_games.spilled.content.catalog import Catalog, PackCards
from toadstool_games.spilled.engine.cards import Cards, Deal, Puzzle
from toadstool_games.spilled.files.lesson_entry import LessonEntry
from toadstool_games.spilled.files.puzzle_file import read_puzzle
from toadstool_games.spilled.models import Lesson, Pack
from toadstool_games.spilled.trail.problems import Problem

_COLUMNS = ("slug", "title", "chapter", "position", "before", "after", "published")


def cards_for(puzzle: Puzzle, catalog: Catalog, *, hands: bool) -> Cards:
    """The cards that a lesson embeds. For Hands these are whole packs, since a shorter list would give the
    deal away."""
    deal = Deal.of(puzzle, catalog.cards)
    return Catalog(tuple(catalog.packs_in(deal))).cards if hands else deal.cards


def export(pack: PackCards) -> tuple[LessonEntry, ...]:
    return tuple(_entry(row, Catalog((pack,))) for row in Lesson.objects.filter(pack__key=pack.key))


def install(entries: Sequence[LessonEntry], pack: Pack, catalog: Catalog) -> list[Lesson]:
    """Make a pack's lessons match its file. Call it inside a transaction."""
    pack.lessons.all().delete()
    rows = []
    for index, entry in enumerate(entries):
        try:
            rows.append(_save(entry, pack, catalog))
        except Invalid as refusal:
            raise Invalid(refusal.code, f"In {place('lessons', index)}: {refusal.detail}") from None
        except ValidationError as error:
            field, messages = next(iter(error.message_dict.items()))
            raise Invalid("bad_lesson", f"{place('lessons', index, field)}: {messages[0]}") from None
    return rows


def row_of(entry: LessonEntry, pack: Pack, catalog: Catalog) -> Lesson:
    """The lesson as a row, which is neither validated nor saved."""
    deal = read_puzzle(entry.puzzle, entry.cards or catalog.cards)
    cards = entry.cards or cards_for(deal.puzzle, catalog, hands=entry.hands)
    content = to_json(Problem(deal.puzzle, cards, entry.moves, entry.hands))
    return Lesson(pack=pack, content=content, **{field: getattr(entry, field) for field in _COLUMNS})


def _save(entry: LessonEntry, pack: Pack, catalog: Catalog) -> Lesson:
    row = row_of(entry, pack, catalog)
    row.problem.board()
    row.full_clean()
    row.save()
    return row


def _entry(row: Lesson, own: Catalog) -> LessonEntry:
    problem = row.problem
    as_in_pack = None if own.missing(problem.puzzle) else cards_for(problem.puzzle, own, hands=problem.hands)
    return LessonEntry(
        **{field: getattr(row, field) for field in _COLUMNS},
        hands=problem.hands,
        puzzle=to_json(problem.puzzle),
        moves=problem.moves,
        cards=None if as_in_pack == problem.cards else problem.cards,
    )
