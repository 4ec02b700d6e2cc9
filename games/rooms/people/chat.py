"""Chat and reactions. A team has one chat for all of its games, and a gathering's table has its own."""

import re

from toadstool.kernel.refusal import Invalid, Refusal
from toadstool.kernel.seats import no_seat
from toadstool.kernel.shapes import clean_text
from toadstool_games.rooms import errors, gathering_hooks, registry, wire
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Message, Player, Room
from toadstool_games.rooms.pubsub import revisions
from toadstool_games.rooms.reading import access, details, membership, sanctions
from toadstool_games.rooms.system import row_queue
from toadstool_games.rooms.writing import teams

MAX_LENGTH = 300
SHOWN = 50
_BREAK = re.compile(r"\r\n|[\t\n\v\f\r\x85]")  # what pasted text brings with it


def require_party(room: Room, player: Player) -> None:
    """Chat is for a team's members, or for those seated at a gathering's table."""
    if room.team_id:
        membership.require(room, player)
    elif not access.seats_of(player, [room.id]):
        raise no_seat()
    else:
        gathering_hooks.current.require_member(room, player.id)


def post(room: Room, author: Player, new: wire.NewMessage) -> wire.Message:
    text = clean_text(_BREAK.sub(" ", new.text), "A message", MAX_LENGTH)
    if bool(text) == bool(new.reaction):
        raise Invalid("bad_message", "Send either some text or a reaction.")
    with teams.locked(room.team_id) if room.team_id else row_queue.atomic(room.id) as latest:
        current = latest or room
        require_party(current, author)
        sanctions.require_voice(author)
        if text:
            _require_table_talk(current)
        message = Message.objects.create(room=current, player=author, text=text, reaction=new.reaction or "")
        changed(current)
        return details.of(room).describe_message(message)


def latest(room: Room) -> list[Message]:
    """Oldest first. `Details.heard_by` says which of them a reader is shown."""
    said = Message.objects.filter(room__team=room.team_id) if room.team_id else room.messages.all()
    return list(said.order_by("-id")[:SHOWN])[::-1]


def changed(room: Room) -> None:
    """A message of this room has been added or deleted."""
    if room.team_id:
        teams.changed(room.team_id)
    else:
        revisions.changed([room.id])


def _require_table_talk(room: Room) -> None:
    if room.quiet:
        raise errors.no_typing()
    if room.listing.playing:
        table = tables.current(room.id)
        if not registry.variant_of(table.rules).allows_text(table):
            raise Refusal("no_table_talk", "There is no table talk until this game is over. You can react.")
