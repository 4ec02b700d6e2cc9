"""Content's history, stored by django-reversion.

A record is a row with its parts, such as a card with its traits. Records are compared before and after each
edit. Reversion's own signals would miss bulk writes and cascades, and would note saves that changed nothing.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec
import reversion
from django.db import connection, transaction
from django.db.models import ForeignKey, Max, Model
from django.utils import timezone
from reversion.models import Revision, Version

from toadstool_games.content_admin.models import LastEdit

FIRST = "As it was before its first edit."
OUTSIDE = "Changed outside the admin."


class Record(NamedTuple):
    instance: Model
    parts: list[list[Model]]  # the rows of each inline


class _Tracked(NamedTuple):
    model: type[Model]
    columns: list[str]
    links: Sequence["ForeignKey[Any, Any]"]  # from each kind of part to its record


_tracked: dict[str, _Tracked] = {}


def track(model: type[Model], links: Sequence["ForeignKey[Any, Any]"], derived: Sequence[str]) -> None:
    """`derived` names the fields that are worked out from the rest, and so have no history."""
    parents = {parent: link.name for parent, link in model._meta.parents.items() if link}
    for other in (*parents, *(link.model for link in links)):
        if not reversion.is_registered(other):
            reversion.register(other)
    if not reversion.is_registered(model):
        parts = [link.remote_field.get_accessor_name() for link in links]
        reversion.register(model, exclude=derived, follow=[*parents.values(), *parts])
    columns = [field.attname for field in model._meta.concrete_fields if field.name not in derived]
    _tracked[model._meta.label_lower] = _Tracked(model, columns, links)


@contextmanager
def recording(app: str, user: Any, comment: Callable[[], str]) -> Iterator[None]:
    """A transaction, after which all that it changed of an app's content is one revision."""
    with transaction.atomic():
        last, _ = LastEdit.objects.select_for_update().get_or_create(app=app)
        before = _digests(app)
        _save([key for key in before if key not in last.digests], None, FIRST)
        _save([key for key in before if last.digests.get(key, before[key]) != before[key]], None, OUTSIDE)
        _reserve_deleted_ids(app)
        yield
        after = _digests(app)
        _save([key for key in after if after[key] != before.get(key)], user, comment())
        _save_deleted([key for key in before if key not in after], user, comment())
        if after != last.digests:
            LastEdit.objects.filter(app=app).update(digests=after)


def versions(model: type[Model], pk: object) -> Any:
    """The newest first."""
    return Version.objects.get_for_object_reference(model, pk).select_related("revision__user")


def find(model: type[Model], version_id: str) -> Any:
    is_id = version_id.isdecimal() and len(version_id) < 10
    return Version.objects.get_for_model(model).filter(pk=int(version_id)).first() if is_id else None


def deleted(model: type[Model]) -> Any:
    """The last version of each record that is gone."""
    return Version.objects.get_deleted(model).select_related("revision__user")


def deleted_with(version: Any) -> Iterator[Record]:
    """The records that belonged to this one, went in the same deletion, and are still gone."""
    owner = version.content_type.model_class()
    for model, _, _ in _tracked.values():
        links = [field for field in model._meta.concrete_fields if field.related_model is owner]
        for other in deleted(model).filter(revision=version.revision_id).reverse() if links else ():
            if any(str(other.field_dict[link.attname]) == version.object_id for link in links):
                yield record_of(other)


def record_of(version: Any) -> Record:
    """The record as it was in this version, as unsaved instances."""
    model, _, links = _tracked[version.content_type.model_class()._meta.label_lower]
    parts = [[link.model(**row.field_dict) for row in _parts(version, link)] for link in links]
    return Record(model(**version.field_dict), parts)


def _parts(version: Any, link: "ForeignKey[Any, Any]") -> list[Any]:
    rows = version.revision.version_set.get_for_model(link.model).order_by("pk")
    # An import's revision may hold a thousand rows, so only the likely ones are decoded.
    likely = rows.filter(serialized_data__contains=f'"{link.name}": {version.object_id}')
    return [row for row in likely if str(row.field_dict[link.attname]) == version.object_id]


def _digests(app: str) -> dict[str, str]:
    """A digest of each record, by a key such as "spilled.critter:7"."""
    digests = {}
    for label, (model, columns, links) in _tracked.items():
        if model._meta.app_label != app:
            continue
        parts = defaultdict(list)
        for link in links:
            for row in link.model._default_manager.order_by("pk").values():
                parts[row[link.attname]].append(row)
        for pk, *values in model._default_manager.values_list("pk", *columns):
            content = msgspec.json.encode([values, parts[pk]], order="sorted")
            digests[f"{label}:{pk}"] = hashlib.sha256(content).hexdigest()[:16]
    return digests


def _by_model(keys: Iterable[str]) -> Iterator[tuple[_Tracked, list[str]]]:
    pks = defaultdict(list)
    for key in keys:
        label, _, pk = key.partition(":")
        pks[label].append(pk)
    return ((_tracked[label], each) for label, each in pks.items())


def _save(keys: list[str], user: Any, comment: str) -> None:
    if not keys:
        return
    with reversion.create_revision(manage_manually=True):
        reversion.set_user(user)
        reversion.set_comment(comment)
        for (model, _, links), pks in _by_model(keys):
            parts = [link.remote_field.get_accessor_name() for link in links]
            for row in model._default_manager.filter(pk__in=pks).prefetch_related(*parts).order_by("pk"):
                reversion.add_to_revision(row)


def _save_deleted(keys: list[str], user: Any, comment: str) -> None:
    """Reversion notes no deletions, so the last versions are repeated under the name of who deleted them."""
    if not keys:
        return
    rows = []
    for (model, _, links), pks in _by_model(keys):
        newest = Version.objects.get_for_model(model).filter(object_id__in=pks).values("object_id")
        last = Version.objects.filter(pk__in=newest.annotate(newest=Max("pk")).values("newest"))
        revisions = Version.objects.filter(revision__in=last.values("revision")).order_by("pk")
        wanted = set(last.values_list("revision", "object_id"))
        for table in (model, *model._meta.parents):
            rows += [
                row for row in revisions.get_for_model(table) if (row.revision_id, row.object_id) in wanted
            ]
        for link in links:
            parts = revisions.get_for_model(link.model)
            rows += [row for row in parts if (row.revision_id, str(row.field_dict[link.attname])) in wanted]
    revision = Revision.objects.create(date_created=timezone.now(), user=user, comment=comment)
    for row in rows:
        row.pk, row.revision = None, revision
    Version.objects.bulk_create(rows)


def _reserve_deleted_ids(app: str) -> None:
    """Restoring a backup restarts ids after the highest in use, which may hand out a deleted record's id."""
    models = [model for model, _, _ in _tracked.values() if model._meta.app_label == app]
    for table in {next(iter(model._meta.parents), model) for model in models}:
        ids = Version.objects.get_for_model(table).order_by().values_list("object_id", flat=True).distinct()
        highest = max(map(int, ids), default=0)
        if highest and not table._default_manager.filter(pk__gte=highest).exists():
            _advance_ids(table._meta.db_table, highest)


def _advance_ids(table: str, past: int) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, past])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, past])
