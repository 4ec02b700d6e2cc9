"""A host puts a room in the lobby, or takes it out."""

from games.kernel.refusal import Refusal
from games.rooms.logs import tables
from games.rooms.models import Room
from games.rooms.news import revisions
from games.rooms.system import turns
from games.rooms.writing import projections


def set_listed(room: Room, seat: int, listed: bool) -> None:
    table = tables.current(room.id)
    table.seats.require_host(seat, "choose whether this game is in the lobby")
    with turns.atomic(room.id):
        revisions.changed([room.id])
        room.refresh_from_db()
        if room.visibility == Room.Visibility.PRIVATE:
            raise Refusal("private", "This game is private, and its players came on that promise.")
        if listed:
            _require_listable(room, table.opening.parent.room if table.opening.parent else None)
        room.visibility = Room.Visibility.PUBLIC if listed else Room.Visibility.UNLISTED
        room.open = room.open and listed
        room.save(update_fields=["visibility", "open"])
        projections.relist(room)


def _require_listable(room: Room, parent: str | None) -> None:
    """An unlisted room's id is its key, and a room shows the ids of its parent and of its sequel."""
    if room.hidden:
        raise Refusal("hidden", "A moderator has hidden this game, so it cannot be listed.")
    unlisted = Room.objects.filter(visibility=Room.Visibility.UNLISTED)
    if unlisted.filter(id=parent).exists():
        raise Refusal("leads_to_unlisted", "This is a fork of an unlisted game. That must be listed first.")
    if unlisted.filter(id=room.next_room_id).exists():
        raise Refusal("leads_to_unlisted", "This leads to your next game, which must be listed first.")
