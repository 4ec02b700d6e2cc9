"""Locking rooms from outside the write path."""

import time
from collections.abc import Collection

from django.db import OperationalError, connection, transaction

from toadstool_games.rooms.models import Room
from toadstool_games.rooms.system import database
from toadstool_games.rooms.system.postgresql import terms

TRY_MS = 300
PAUSE_SECONDS = 0.2


def take(room_ids: Collection[str]) -> list[str]:
    """Locks these rooms until the transaction ends, and returns those that exist. It locks in id order, as
    the write path does, to avoid deadlock."""
    rooms = Room.objects.filter(id__in=room_ids).order_by("id").select_for_update(no_key=True)
    wanted = rooms.values_list("id", flat=True)
    patience_ms = terms.current().lock_ms
    if len(room_ids) < 2 or connection.vendor != "postgresql" or 0 < patience_ms <= TRY_MS:
        return list(wanted)
    started = time.monotonic()
    while True:
        try:
            with transaction.atomic():
                database.query(f"SET LOCAL lock_timeout = {TRY_MS}")
                held = list(wanted.all())
                database.query(f"SET LOCAL lock_timeout = {patience_ms}")
                return held
        except OperationalError as error:
            if not database.is_lock_timeout(error) or 0 < patience_ms < 1000 * (time.monotonic() - started):
                raise
        # Every lock is released while waiting, or a wait for one room would stop play in the others.
        time.sleep(PAUSE_SECONDS)
