"""Authored puzzles: what may be published or scheduled, and their file format."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import count
from typing import Annotated, Any, Literal

from django.core.exceptions import ValidationError
from django.utils.text import slugify
from msgspec import Meta, Struct

from toadstool.inputs import has_key, place, read_leniently
from toadstool.rules import Invalid, JsonObject, to_json
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import daily, dates
from toadstool_games.spilled.files.puzzle_file import read_puzzle
from toadstool_games.spilled.models import MAX_TITLE_LENGTH, AuthoredPuzzle, Daily
from toadstool_games.spilled.studio import checks, editing

MAX_BUNDLE_BYTES = 512 * 2**10
MAX_BUNDLE_PUZZLES = 400


class Entry(Struct, kw_only=True, forbid_unknown_fields=True):
    title: str
    slug: str
    published: bool = False
    daily_on: date | None = None
    puzzle: Any


class Bundle(Struct, forbid_unknown_fields=True):
    format: Literal["toadstool-puzzles/1"]
    puzzles: Annotated[tuple[Entry, ...], Meta(min_length=1, max_length=MAX_BUNDLE_PUZZLES)]


def problems(puzzle: AuthoredPuzzle, catalog: Catalog) -> dict[str, str]:
    """What stands in the way of saving a freshly graded puzzle, by field."""
    found = {}
    if puzzle.published and (reason := editing.obstacle(puzzle, catalog)):
        found["published"] = f"This puzzle cannot be published: {reason}."
    return found | _schedule_problems(puzzle)


def _schedule_problems(puzzle: AuthoredPuzzle) -> dict[str, str]:
    oldest = dates.oldest_today()
    in_play = set(Daily.objects.filter(date__gte=oldest).values_list("date", flat=True))
    played = AuthoredPuzzle.objects.filter(pk=puzzle.pk or 0, daily_on__in=in_play, published=True).first()
    if played and played.daily_on:
        until = f"until its day has ended everywhere, at {checks.when_over(played.daily_on)}"
        if not puzzle.published:
            return {"published": f"This daily has been played, so it stays published {until}."}
        if (puzzle.daily_on, puzzle.puzzle) != (played.daily_on, played.puzzle):
            return {"daily_on": f"This daily has been played, so its deal and date are fixed {until}."}
    elif puzzle.daily_on and puzzle.daily_on >= oldest:
        if not puzzle.published:
            return {
                "daily_on": "Only a published puzzle can be scheduled. Publish it, and it stays hidden until "
                "its day, or else clear the date."
            }
        if puzzle.daily_on in in_play and not daily.was_dealt(puzzle.puzzle, puzzle.daily_on):
            return {"daily_on": "That date's daily puzzle has already been played. Choose a later date."}
    return {}


def export(puzzles: Iterable[AuthoredPuzzle]) -> Bundle:
    entries = [
        Entry(
            title=row.title, slug=row.slug, published=row.published, daily_on=row.daily_on, puzzle=row.puzzle
        )
        for row in puzzles
    ]
    return Bundle("toadstool-puzzles/1", tuple(entries))


def install(
    value: object, name: str, *, replace: bool = False, publish: bool = False
) -> list[AuthoredPuzzle]:
    """Save a bundle, or one or more bare puzzles under the title `name`. Call it inside `editing.commit`."""
    catalog = Catalog.load(drafts=True)
    if has_key(value, "name") and (has_key(value, "areas") or has_key(value, "format")):
        raise Invalid("bad_puzzle", "This file holds a pack of cards. Import it under Packs.")
    if has_key(value, "puzzles"):
        entries = read_leniently(value, Bundle, "bundle").puzzles
        rows = [_row(entry, index, catalog, replace) for index, entry in enumerate(entries)]
        _refuse_repeated_slugs(entries)
    else:
        rows = list(_drafts(value if isinstance(value, list) and value else [value], name, catalog))

    editing.regrade(rows, catalog)
    for index, row in enumerate(rows):
        row.published |= publish
        for field, problem in (problems(row, catalog) or _field_problems(row)).items():
            raise Invalid("bad_puzzle", f"{place('puzzles', index, field)}: {problem}")
        row.save()
    return rows


def _drafts(puzzles: list[object], name: str, catalog: Catalog) -> Iterator[AuthoredPuzzle]:
    taken = set(AuthoredPuzzle.objects.values_list("slug", flat=True))
    for index, puzzle in enumerate(puzzles):
        number = f" {index + 1}" if len(puzzles) > 1 else ""
        title = (" ".join(name.split())[: MAX_TITLE_LENGTH - len(number)] or "Untitled") + number
        slug = _free_slug(title, taken)
        taken.add(slug)
        yield AuthoredPuzzle(title=title, slug=slug, file=_file(puzzle, index, catalog))


def _row(entry: Entry, index: int, catalog: Catalog, replace: bool) -> AuthoredPuzzle:
    row = AuthoredPuzzle.objects.filter(slug=entry.slug).first()
    if row and not replace:
        problem = f"the puzzle {row} has this slug. Choose to replace it."
        raise Invalid("slug_taken", f"{place('puzzles', index, 'slug')}: {problem}")
    row = row or AuthoredPuzzle(slug=entry.slug)
    row.title, row.published, row.daily_on = entry.title, entry.published, entry.daily_on
    row.file = _file(entry.puzzle, index, catalog)
    return row


def _file(puzzle: object, index: int, catalog: Catalog) -> JsonObject:
    try:
        return to_json(read_puzzle(puzzle, catalog.cards).puzzle)
    except Invalid as refusal:
        raise Invalid(refusal.code, f"In {place('puzzles', index)}: {refusal.detail}") from None


def _refuse_repeated_slugs(entries: Iterable[Entry]) -> None:
    first: dict[str, int] = {}
    for index, entry in enumerate(entries):
        if (other := first.setdefault(entry.slug, index)) != index:
            problem = f"{place('puzzles', other)} has it too."
            raise Invalid("slug_taken", f"{place('puzzles', index, 'slug')}: {problem}")


def _field_problems(row: AuthoredPuzzle) -> dict[str, str]:
    try:
        row.full_clean(exclude=["winning_lines", "level"], validate_constraints=False)
    except ValidationError as error:
        return {field: " ".join(messages) for field, messages in error.message_dict.items()}
    return {}


def _free_slug(title: str, taken: set[str]) -> str:
    stem = slugify(title)[:40]
    if not stem or stem.isdigit():
        stem = f"puzzle-{stem}".rstrip("-")
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in taken)
