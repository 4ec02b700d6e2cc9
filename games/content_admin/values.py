"""A record as the text in its form's fields. Saved, typed and past versions are compared in this shape."""

from collections.abc import Mapping

from msgspec import Struct

Fields = dict[str, str]
Rows = dict[str, Fields]  # by id


class Values(Struct):
    fields: Fields
    inlines: list[Rows]


def merge(opened: Values, saved: Values, typed: Values) -> Values:
    """What is saved now, with all that the author has changed since they opened the form."""
    inlines = zip(opened.inlines, saved.inlines, typed.inlines, strict=True)
    return Values(
        _merge_fields(opened.fields, saved.fields, typed.fields), [_merge_rows(*each) for each in inlines]
    )


def _merge_fields(opened: Mapping[str, str], saved: Fields, typed: Fields) -> Fields:
    return saved | {name: value for name, value in typed.items() if value != opened.get(name)}


def _merge_rows(opened: Rows, saved: Rows, typed: Rows) -> Rows:
    merged = {}
    for key, row in saved.items():
        if key not in opened:
            merged[key] = row
        elif key in typed:
            merged[key] = _merge_fields(opened[key], row, typed[key])
    # The author's new rows, and those that they changed while someone else removed them.
    return merged | {key: row for key, row in typed.items() if key not in merged and row != opened.get(key)}
