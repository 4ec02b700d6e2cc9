"""Django's lists count every row, and read every row for a filter's choices. These parts do neither."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import QuerySet

PAGES_AHEAD = 5


class _MoreThan(int):
    def __str__(self) -> str:
        return f"{int(self):,}+"


class Ahead(Paginator[Any]):
    """Counts only as far as a few pages past the one that is asked for."""

    def __init__(self, rows: QuerySet[Any], per_page: int, asked: str) -> None:
        super().__init__(rows, per_page)
        page = int(asked) if asked.isdecimal() and len(asked) < 10 else 1
        self._most = (page + PAGES_AHEAD - 1) * per_page
        self._rows = rows

    @cached_property
    def count(self) -> int:
        found = self._rows.values("pk")[: self._most + 1].count()
        return _MoreThan(self._most) if found > self._most else found


class IndexedValues(admin.AllValuesFieldListFilter):
    """A filter for an indexed column with few distinct values. It finds them with one index look-up each, and
    does not read every row."""

    def __init__(self, field: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(field, *args, **kwargs)
        self.lookup_choices = list(_values(field))  # type: ignore[assignment]


def _values(field: Any) -> Iterator[str]:
    column = field.model.objects.order_by(field.name).values_list(field.name, flat=True)
    value = column.first()
    while value is not None:
        yield value
        value = column.filter(**{f"{field.name}__gt": value}).first()
