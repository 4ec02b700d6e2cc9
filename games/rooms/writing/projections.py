"""Keeps the derived tables in step with the log, in the same transaction as the events."""

import logging
from collections.abc import Mapping, Sequence
from functools import partial

from django.db import transaction

from toadstool.kernel import fingerprints
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.table import Table
from toadstool_games.rooms import registry
from toadstool_games.rooms.logs import replaying, store
from toadstool_games.rooms.models import Listing, Room, Seat
from toadstool_games.rooms.system import scheduler
from toadstool_games.rooms.system.database import query, values
from toadstool_games.rooms.writing import results

# Raise this when a release derives something new, or differently: start-up then rebuilds every older room.
EDITION = 2

_CHANGING = ("seq", "head", "status", "playing", "summary", "updated", "fingerprint", "due")
ListingValues = tuple[int, str, str, bool, str, int, str | None, int | None]  # of those columns

logger = logging.getLogger("toadstool.projections")


def update_listings(latest: Mapping[str, ListingValues]) -> None:
    """`latest` is by room."""
    rows = [(*columns, room) for room, columns in latest.items()]
    clause, parameters = values(rows)
    # PostgreSQL takes a column of nulls for text.
    assignments = ", ".join(f"{column} = latest.{column}" for column in _CHANGING[:-1])
    assignments += ", due = CAST(latest.due AS BIGINT)"
    query(
        f"""WITH latest ({", ".join(_CHANGING)}, room) AS ({clause})
            UPDATE rooms_listing SET {assignments} FROM latest WHERE room_id = latest.room""",
        parameters,
    )
    if timers := [due for *_, due in latest.values() if due is not None]:
        transaction.on_commit(partial(scheduler.expect, min(timers)))


def update_seats(table: Table) -> None:
    seats = Seat.objects.filter(room_id=table.room)
    seats.filter(number__in=table.seats.occupied).update(present=True)
    seats.exclude(number__in=table.seats.occupied).update(present=False)


def list_room(room: Room, table: Table) -> None:
    list_rooms([(room, table)])


def list_rooms(rooms: Sequence[tuple[Room, Table]]) -> None:
    """Write whole listings: when rooms open or are rebuilt."""
    bots = Seat.objects.filter(room__in=[room for room, _ in rooms], player__bot=True)
    with_bots = set(bots.values_list("room", flat=True))
    listings = [
        Listing(
            room=room,
            game=room.game,
            rules=table.rules.version,
            listed_from=_listed_from(room),
            parent=table.opening.parent.room if table.opening.parent else None,
            edition=EDITION,
            bots_seen=Listing.NOTHING_SEEN if room.id in with_bots else None,
            **dict(zip(_CHANGING, listing_values(table), strict=True)),
        )
        for room, table in rooms
    ]
    columns = [field.name for field in Listing._meta.concrete_fields if not field.primary_key]
    Listing.objects.bulk_create(
        listings, update_conflicts=True, update_fields=columns, unique_fields=["room"]
    )


def relist(room: Room) -> None:
    """After a room is hidden or shown. It needs no rules, so it works whatever is installed."""
    Listing.objects.filter(room=room).update(listed_from=_listed_from(room))


def rebuild(room_id: str, *, accept_edits: bool = False) -> None:
    """Derive everything again from the log alone. Safe while the room is being played. Unless it may
    `accept_edits`, it raises RulesChanged rather than give the room another ending or state."""
    with transaction.atomic():
        room = Room.objects.select_for_update(no_key=True).get(id=room_id)
        outcomes = {} if accept_edits else replaying.outcomes_of(room_id)
        history = replaying.replay(None, store.events(room_id), outcomes)
        results.forget(room_id)
        for before, table in results.from_the_start(table for _, table in history):
            results.derive([(before, table)])
        had_timer = Listing.objects.filter(room=room, due__isnull=False).exists()
        list_room(room, table)
        if table.deadline is None and not had_timer:
            # Or an upgrade would play on in games that were put aside long ago.
            Listing.objects.filter(room=room).update(due=None)
        update_seats(table)


def bring_up_to_date() -> None:
    """Rebuild the rooms that an earlier release derived. One that cannot be replayed is left for later."""
    installed = [game.name for game in registry.games()]
    outdated = Listing.objects.filter(edition__lt=EDITION, game__in=installed)
    for room_id in list(outdated.values_list("room_id", flat=True)):
        try:
            rebuild(room_id)
        except Refusal as refusal:
            logger.warning("Room %s cannot be replayed: %s", room_id, refusal.detail)


def _listed_from(room: Room) -> int | None:
    if room.visibility != Room.Visibility.PUBLIC or room.hidden:
        return None
    return int(room.listed_from.timestamp() * 1000) if room.listed_from else 0


def listing_values(table: Table) -> ListingValues:
    variant = registry.variant_of(table.rules)
    status = variant.status(table)
    summary = results.summary_of(table)
    playing, due = status == "playing", table.deadline
    if playing and due is None and (timed := variant.timed_action(table)):
        due = timed.at
    return table.seq, table.head, status, playing, summary, table.at, fingerprints.of(table), due
