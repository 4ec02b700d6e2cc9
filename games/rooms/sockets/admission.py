"""Who a room's new socket belongs to, and whether they may read the room."""

import time
from functools import lru_cache

from msgspec import Struct

from toadstool.kernel.table import Table
from toadstool_games.rooms import errors
from toadstool_games.rooms.logs import store, tables
from toadstool_games.rooms.models import Credential, Room
from toadstool_games.rooms.people import identity
from toadstool_games.rooms.reading import access, details
from toadstool_games.rooms.reading.details import Details
from toadstool_games.rooms.sockets import handshake
from toadstool_games.rooms.system.asgi_types import Scope

SHARED_SECONDS = 10  # a new word list does not raise the revision of a room that has only spectators


class Admission(Struct, frozen=True):
    credential: str | None
    player: int | None
    person: int | None  # the same, even if they only watch
    staff: bool
    details: Details
    table: Table


def admit(scope: Scope, room_id: str) -> Admission:
    credential = handshake.credential(scope)
    person = credential.player_id if credential else None
    if handshake.query(scope).get("watch") == ["true"] and not _is_onlooker(room_id, credential):
        credential = None
    digest, player = (credential.digest, credential.player_id) if credential else (None, None)
    staff = identity.is_moderator(handshake.cookies(scope))

    head = store.heads([room_id]).get(room_id)
    if head is None:
        raise errors.no_room()
    try:
        # The table first: if the room changes in between, the details are newer than it, never older.
        table = tables.with_head(room_id, head.hash)
        head = head._replace(hash=table.head)
    finally:  # only a reader may learn that its game is not installed
        room = _shared_details(room_id, head, time.monotonic() // SHARED_SECONDS)
        # A player may have signed in since those were read, and a gathering has its own say in who watches.
        # A past game's revision does not rise when its team changes.
        is_unknown = digest not in room.readers and (room.knows(player) or room.room.gathering)
        if digest and (is_unknown or room.room.past):
            room = details.load(room_id, [digest])
        access.require_reader(room.room, room.seat_of(digest), privileged=staff or room.lets_watch(digest))
    access.require_unspoiled(room.room, player)
    return Admission(digest, player, person, staff, room, table)


def _is_onlooker(room_id: str, credential: Credential | None) -> bool:
    """A gathering's table is private, so its stream needs the sign-in of one who may watch it."""
    if credential is None or not Room.objects.filter(id=room_id, gathering__isnull=False).exists():
        return False
    return credential.digest in details.load(room_id, [credential.digest]).onlookers


@lru_cache(maxsize=256)
def _shared_details(room_id: str, head: store.Head, period: float) -> Details:
    """Caches a room's details for all who connect at once, until its log or revision changes or
    SHARED_SECONDS pass."""
    return details.load(room_id)
