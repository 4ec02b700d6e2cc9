"""What differs between versions of a record, in the words of its form."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from django import forms
from django.forms.utils import pretty_name
from django.utils.choices import flatten_choices
from django.utils.text import capfirst

from toadstool_games.content_admin.layout import Inline, Layout
from toadstool_games.content_admin.values import Fields, Values


class Phrase(NamedTuple):
    text: str
    differs: bool


class Difference(NamedTuple):
    label: str
    cells: list[list[Phrase]]  # one for each version


class Comparer:
    """An inline may put a row into words of its own, with a method `row_text(values)`."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._choices = cache(_choices)

    def differences(self, *versions: Values) -> list[Difference]:
        found = []
        for label, cells in self._entries(versions):
            if any(cell != cells[0] for cell in cells):
                common = set(cells[0]).intersection(*cells)
                found.append(
                    Difference(label, [[Phrase(t, t not in common) for t in cell] for cell in cells])
                )
        return found

    def _entries(self, versions: Sequence[Values]) -> Iterator[tuple[str, list[list[str]]]]:
        form = self._layout.blank
        uses = Counter(field.label for field in form)
        for field in form:
            label = field.label if uses[field.label] == 1 else pretty_name(field.name)
            texts = [self._text(field.field, each.fields.get(field.name, "")) for each in versions]
            yield str(label), [[text] if text else [] for text in texts]
        for index, inline in enumerate(self._layout.inlines):
            label = str(capfirst(inline.options.verbose_name))
            rows = [each.inlines[index] for each in versions]
            for key in dict.fromkeys(chain(*rows)):
                yield label, [self._row(inline, each[key]) if key in each else [] for each in rows]

    def _row(self, inline: Inline, row: Fields) -> list[str]:
        if hasattr(inline.options, "row_text") and (text := inline.options.row_text(row)):
            return [text]
        texts = ((field.label, self._text(field.field, row.get(field.name, ""))) for field in inline.blank)
        return [f"{label}: {text}" for label, text in texts if text]

    def _text(self, field: forms.Field, value: str) -> str:
        if isinstance(field, forms.BooleanField):
            return "Yes" if value else "No"
        if value and isinstance(field, forms.ChoiceField):
            otherwise = "One that has been deleted" if isinstance(field, forms.ModelChoiceField) else value
            return self._choices(field).get(value, otherwise)
        return value


def _choices(field: Any) -> dict[str, str]:
    choices: Iterable[tuple[object, object]] = flatten_choices(field.choices)
    return {str(value): str(label) for value, label in choices}
