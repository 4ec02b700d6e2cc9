"""Changes outside the log (names, chat, access) raise a room's revision, so that none can be missed."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F

from toadstool_games.rooms.models import Room
from toadstool_games.rooms.pubsub import announce
from toadstool_games.rooms.system import room_locks


def changed(room_ids: Iterable[str], revoked: str | None = None) -> None:
    """Tell these rooms' sockets to look again, once the caller's transaction commits."""
    with transaction.atomic():
        locked = room_locks.take(set(room_ids))
        Room.objects.filter(id__in=locked).update(revision=F("revision") + 1)
        transaction.on_commit(lambda: announce.details_changed(locked, revoked))
