"""What an operator may clear away by age, and how each is removed beside a live server."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from typing import IO, Any, NamedTuple

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Exists, Model, OuterRef, Q, QuerySet

from toadstool_games.rooms import registry
from toadstool_games.rooms.models import Event, Listing, Message, Player, Report, Room, Seat
from toadstool_games.rooms.moderation import rooms
from toadstool_games.rooms.people import accounts, chat
from toadstool_games.rooms.pubsub import revisions
from toadstool_games.rooms.reading import membership, practice
from toadstool_games.rooms.system import clock
from toadstool_games.rooms.writing import projections

STAFF = "toadstool prune"  # in the record of staff actions; no username can hold a space
PAGE = 500
SHORTEST_REST_SECONDS = 0.005


class Clutter(NamedTuple):
    model: type[Model]
    older_than: Callable[[datetime], QuerySet[Any]]
    # Locks these rows, and removes those that are still in the queryset. Returns how many.
    remove: Callable[[QuerySet[Any], list[str]], int]
    at_once: int = 1


@contextmanager
def chosen(clutter: Clutter, cutoff: datetime) -> Iterator[tuple[int, IO[str]]]:
    """How many there are now, and a file of their ids. It locks nothing, and holds one page in memory."""
    with tempfile.TemporaryFile("w+") as ids:
        count, rest = 0, clutter.model._default_manager.order_by("pk")
        page = list(rest.values_list("pk", flat=True)[:PAGE])
        while page:
            for key in clutter.older_than(cutoff).filter(pk__in=page).values_list("pk", flat=True):
                count += 1
                print(key, file=ids)
            page = list(rest.filter(pk__gt=page[-1]).values_list("pk", flat=True)[:PAGE])
        ids.seek(0)
        yield count, ids


def remove(clutter: Clutter, cutoff: datetime, ids: IO[str]) -> int:
    """Spares whatever has come back into use since it was chosen. Stopping at any point does no harm."""
    removed = 0
    while some := [line.strip() for line in islice(ids, clutter.at_once)]:
        stale, began = clutter.older_than(cutoff).filter(pk__in=some), time.monotonic()
        with transaction.atomic():
            removed += clutter.remove(stale, some)
        if connection.vendor == "sqlite":
            # SQLite has one write lock and no queue for it, so pause to let a running server's moves in.
            time.sleep(max(time.monotonic() - began, SHORTEST_REST_SECONDS))
    return removed


def _old_chat(cutoff: datetime) -> QuerySet[Message]:
    return Message.objects.filter(_none(Report.objects.filter(message=OuterRef("pk"))), created__lt=cutoff)


def _remove_chat(stale: QuerySet[Message], ids: list[str]) -> int:
    for room in Room.objects.filter(id__in=stale.values("room")):
        chat.changed(room)
    _hold(Message.objects.filter(id__in=ids))
    return stale.delete()[0]


def _unplayed_rooms(cutoff: datetime) -> QuerySet[Room]:
    room = OuterRef("pk")
    return Room.objects.filter(
        _none(Event.objects.filter(room=room).exclude(type__in=practice.SEATING)),
        _none(Room.objects.filter(team=OuterRef("team")).exclude(id=room)),
        _none(Listing.objects.filter(parent=room)),
        _none(Report.objects.filter(room=room)),
        _none(Message.objects.filter(room=room, created__gte=cutoff)),
        *_unclaimed({Room: "", Seat: "__room"}),
        game__in=_installed(),
        gathering=None,
        listing__edition=projections.EDITION,
        listing__playing=True,
        listing__parent=None,
        listing__updated__lt=_milliseconds(cutoff),
    )


def _remove_room(stale: QuerySet[Room], ids: list[str]) -> int:
    _hold(Room.objects.filter(id__in=ids))
    _hold(Seat.objects.filter(room__in=ids))
    if room := stale.first():
        rooms.purge(STAFF, room.id, "nobody moved")
    return int(room is not None)


def _idle_guests(cutoff: datetime) -> QuerySet[Player]:
    player, now = OuterRef("pk"), clock.now()
    # A program may play for days through one socket, and never show its token again.
    lately = Q(room__listing__updated__gte=_milliseconds(cutoff))
    return Player.objects.filter(
        _none(Seat.objects.filter(lately | ~Q(room__game__in=_installed()), player=player)),
        _none(Message.objects.filter(player=player, created__gte=cutoff)),
        _none(Report.objects.filter(player=player)),
        _none(Report.objects.filter(reporter=player)),
        *_unclaimed({Player: "", Seat: "__player"}),
        username=None,
        bot=False,
        seen__lt=cutoff.date(),
        muted_until__lte=now,
        banned_until__lte=now,
    )


def _remove_guest(stale: QuerySet[Player], ids: list[str]) -> int:
    """They do not leave their seats, as one who erases their account does, so no log changes."""
    revisions.changed(room for guest in stale for room in membership.rooms_showing(guest))
    _hold(Player.objects.filter(id__in=ids))
    if guest := stale.first():
        accounts.forget(guest)
    return int(guest is not None)


def _unclaimed(paths: dict[type[Model], str]) -> Iterator[Q]:
    """A row of another app's table keeps what it points at, unless its model says `derived = True`.
    `paths` lead from each model that may be pointed at to the one that is being pruned."""
    for model in apps.get_models():
        if model._meta.app_label != Room._meta.app_label and not getattr(model, "derived", False):
            for field in model._meta.concrete_fields:
                if (target := field.related_model) in paths:
                    yield _none(model._base_manager.filter(**{field.name + paths[target]: OuterRef("pk")}))


def _none(rows: QuerySet[Any]) -> Q:
    return Q(~Exists(rows))


def _hold(rows: QuerySet[Any]) -> None:
    """Until the commit nothing can change these rows, or come to point at them."""
    list(rows.order_by("pk").select_for_update().values_list("pk"))


def _installed() -> list[str]:
    """Only rooms of installed games are pruned, since an uninstalled game's tables may still refer to its
    rooms."""
    return [game.name for game in registry.games()]


def _milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


CHAT = Clutter(Message, _old_chat, _remove_chat, at_once=100)
ROOMS = Clutter(Room, _unplayed_rooms, _remove_room)
GUESTS = Clutter(Player, _idle_guests, _remove_guest)
