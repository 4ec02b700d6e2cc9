"""Who may read a room. Routes, sockets and feeds all ask here."""

import hmac

from games.kernel.refusal import Forbidden
from games.rooms import errors
from games.rooms.models import Room


def may_read(room: Room, seat: int | None, *, moderator: bool) -> bool:
    """`seat` is the one that the reader holds now."""
    return not room.restricted or seat is not None or moderator


def require_reader(room: Room, seat: int | None, *, moderator: bool) -> None:
    """The refusal does not say whether the room exists."""
    if not may_read(room, seat, moderator=moderator):
        raise errors.no_room()


def require_invite(given: str, current: str) -> None:
    if not hmac.compare_digest(given.encode(), current.encode()):
        raise Forbidden("bad_invite", "That invite is wrong or out of date. Ask a player for a new link.")
