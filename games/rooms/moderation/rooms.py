"""What staff can do to a room and its chat."""

from collections.abc import Collection

from django.db import transaction

from toadstool_games.rooms import errors, gathering_hooks
from toadstool_games.rooms.models import Event, Message, Player, Room, StaffAction, Study, Team
from toadstool_games.rooms.moderation import record
from toadstool_games.rooms.people import chat
from toadstool_games.rooms.pubsub import revisions
from toadstool_games.rooms.reading import practice
from toadstool_games.rooms.writing import projections, results


@transaction.atomic
def set_hidden(staff: str, room: Room, hidden: bool) -> None:
    revisions.changed([room.id])
    Room.objects.filter(id=room.id).update(hidden=hidden)
    projections.relist(Room.objects.get(id=room.id))
    record.add(staff, "hide" if hidden else "show", room)


@transaction.atomic
def delete_messages(staff: str, messages: Collection[Message]) -> None:
    for room in {message.room for message in messages}:
        chat.changed(room)
    for message in messages:
        record.add(staff, "delete", message, f"In room {message.room_id}")
    Message.objects.filter(id__in=[message.id for message in messages]).delete()


@transaction.atomic
def purge(staff: str, room_id: str, reason: str) -> None:
    """Delete a room with its log, chat, results and reports. A fork holds its own board, and so lives on."""
    if table := Room.objects.filter(id=room_id, gathering__isnull=False).first():
        gathering_hooks.current.purging(table)
    of_its_team = Room.objects.filter(team__rooms=room_id).values_list("id", flat=True)
    revisions.changed([room_id, *of_its_team])
    room = Room.objects.filter(id=room_id).first()
    if room is None:
        raise errors.no_room()
    events = Event.objects.filter(room=room)
    record.add(staff, StaffAction.PURGE, room, f"{reason}; events: {events.count():,}")
    _remember_the_deal(room)
    bots = list(room.seats.filter(player__bot=True).values_list("player", flat=True))
    results.forget(room_id)
    events.delete()
    room.seats.all().delete()
    room.delete()
    Team.objects.filter(id=room.team_id, rooms=None).delete()
    Player.objects.filter(id__in=bots, seats=None).delete()


def _remember_the_deal(room: Room) -> None:
    """Records that a purged room's players have seen its deal, so that playing it again still counts as
    practice."""
    for sight, at in practice.learnt_in(room.id):
        if sight.person_id:
            Study.objects.filter(player=sight.person_id, deal=sight.deal, at__gt=at).delete()
            Study.objects.get_or_create(player_id=sight.person_id, deal=sight.deal, defaults={"at": at})
