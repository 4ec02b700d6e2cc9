"""Reads values out of an admin's form and its inlines, and fills them in."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from toadstool_games.content_admin.history import Record
from toadstool_games.content_admin.values import Fields, Rows, Values


class Inline:
    """An inline that has no Delete box sets `removed_row` to the values that remove one of its rows."""

    def __init__(self, formset_class: Any, options: Any) -> None:
        self.options = options
        self.prefix: str = formset_class.get_default_prefix()
        self.form_class = formset_class.form
        self.link: str = formset_class.fk.name
        self.most: int = formset_class.absolute_max
        self.blank = self.form_class()
        self.blank.fields.pop(self.link, None)
        self.removed: Fields = getattr(options, "removed_row", {"DELETE": "on"})

    def read(self, rows: Sequence[Any]) -> Rows:
        return {str(row.pk): self._shown(self.form_class(instance=row)) for row in rows}

    def typed(self, data: Mapping[str, Any]) -> Rows:
        total = data.get(f"{self.prefix}-TOTAL_FORMS", "")
        rows = {}
        for index in range(min(int(total), self.most) if total.isdecimal() and len(total) < 9 else 0):
            prefix = f"{self.prefix}-{index}"
            row, key = self._shown(self.form_class(data, prefix=prefix)), data.get(f"{prefix}-id")
            is_removed = all(data.get(f"{prefix}-{name}") == value for name, value in self.removed.items())
            if not is_removed and (key or row != _shown(self.blank)):
                rows[key or prefix] = row
        return rows

    def fill(self, formset: Any, rows: Rows) -> None:
        """A row that is still saved keeps its form. The others are offered as new ones."""
        added = [
            row for key, row in rows.items() if key not in {str(row.pk) for row in formset.get_queryset()}
        ]
        kept = formset.initial_form_count()
        gone = [index for index, row in enumerate(formset.get_queryset()) if str(row.pk) not in rows]
        needed = kept + max(0, len(added) - len(gone))
        formset.extra = max(formset.extra, needed - max(kept, formset.min_num))
        formset.max_num = max(formset.max_num, needed)
        vars(formset).pop("forms", None)  # it was cached with too few
        for form in formset.forms:
            if (row := rows.get(str(form.instance.pk))) or (added and (row := added.pop(0))):
                form.initial.update(row)
            elif form.instance.pk:
                form.initial.update(self.removed)

    def _shown(self, form: Any) -> Fields:
        return {name: value for name, value in _shown(form).items() if name != self.link}


class Layout:
    def __init__(self, model_admin: "admin.ModelAdmin[Any]", request: HttpRequest) -> None:
        self.form_class = model_admin.get_form(request)
        self.blank = self.form_class()
        self.inlines = [
            Inline(options.get_formset(request), options)
            for options in (kind(model_admin.model, model_admin.admin_site) for kind in model_admin.inlines)
        ]

    def read(self, record: Record) -> Values:
        rows = [inline.read(part) for inline, part in zip(self.inlines, record.parts, strict=True)]
        return Values(_shown(self.form_class(instance=record.instance)), rows)

    def saved(self, instance: Any) -> Values:
        parts = [list(each.options.model.objects.filter(**{each.link: instance})) for each in self.inlines]
        return self.read(Record(instance, parts))

    def typed(self, data: Mapping[str, Any], fixed: Fields) -> Values:
        """`fixed` holds the read-only fields, which a browser does not send."""
        return Values(_shown(self.form_class(data)) | fixed, [inline.typed(data) for inline in self.inlines])

    def fill(self, form: Any, formsets: Sequence[Any], values: Values) -> None:
        form.initial.update(values.fields)
        for inline, formset, rows in zip(self.inlines, formsets, values.inlines, strict=True):
            inline.fill(formset, rows)


def _shown(form: forms.BaseForm) -> Fields:
    return {field.name: _text(field.value()) for field in form}


def _text(value: object) -> str:
    if value is None or isinstance(value, bool):
        return "on" if value else ""
    return str(value).replace("\r\n", "\n").strip()
