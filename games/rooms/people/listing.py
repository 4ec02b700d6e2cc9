"""A host puts a room in the lobby and opens it to strangers, or takes that back."""

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms.models import Player, Room
from toadstool_games.rooms.pubsub import revisions
from toadstool_games.rooms.reading import membership
from toadstool_games.rooms.system import row_queue
from toadstool_games.rooms.writing import projections


def set_listed(room: Room, asker: Player, listed: bool) -> None:
    with row_queue.atomic(room.id):
        revisions.changed([room.id])
        membership.require_host(membership.require(room, asker), "choose whether this game is in the lobby")
        room.refresh_from_db()
        if room.visibility == Room.Visibility.PRIVATE:
            raise Refusal("private", "This game is private, and its players came on that promise.")
        if listed:
            _require_listable(room)
        room.visibility = Room.Visibility.PUBLIC if listed else Room.Visibility.UNLISTED
        room.open = room.open and listed
        room.save(update_fields=["visibility", "open"])
        projections.relist(room)


def set_open(room: Room, asker: Player, wanted: bool) -> None:
    with row_queue.atomic(room.id):
        revisions.changed([room.id])
        membership.require_host(membership.require(room, asker), "open the table to strangers")
        room.refresh_from_db()
        if wanted and (room.restricted or room.visibility != Room.Visibility.PUBLIC):
            raise Refusal("not_public", "Strangers come from the lobby, and this game is not shown there.")
        Room.objects.filter(id=room.id).update(open=wanted)


def _require_listable(room: Room) -> None:
    """A fork of an unlisted room cannot be made public. Its log names the parent's id, which is all that
    anybody needs to read the parent."""
    if room.hidden:
        raise Refusal("hidden", "A moderator has hidden this game, so it cannot be listed.")
    if Room.objects.filter(id=room.listing.parent, visibility=Room.Visibility.UNLISTED).exists():
        raise Refusal("leads_to_unlisted", "This is a fork of an unlisted game. That must be listed first.")
