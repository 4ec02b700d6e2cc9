"""What staff can do to a room and its chat."""

from collections.abc import Collection

from django.db import transaction

from games.rooms import errors, stewards
from games.rooms.models import Event, Message, Player, Room, StaffAction, Study
from games.rooms.moderation import record
from games.rooms.news import revisions
from games.rooms.reading import practice
from games.rooms.writing import projections, results, teams


@transaction.atomic
def set_hidden(staff: str, room: Room, hidden: bool) -> None:
    revisions.changed([room.id])
    Room.objects.filter(id=room.id).update(hidden=hidden)
    projections.relist(Room.objects.get(id=room.id))
    record.add(staff, "hide" if hidden else "show", room)


@transaction.atomic
def delete_messages(staff: str, messages: Collection[Message]) -> None:
    # A team's later rooms show its earlier chat.
    revisions.changed(teams.rooms_with({message.seat.room_id for message in messages}))
    for message in messages:
        record.add(staff, "delete", message, f"In room {message.seat.room_id}")
    Message.objects.filter(id__in=[message.id for message in messages]).delete()


@transaction.atomic
def purge(staff: str, room_id: str, reason: str) -> None:
    """Delete a room with its log, chat, results and reports. A fork holds its own board, and so lives on."""
    if table := Room.objects.filter(id=room_id, gathering__isnull=False).first():
        stewards.current.purging(table)
    revisions.changed(teams.lock([room_id]))
    room = Room.objects.filter(id=room_id).first()
    if room is None:
        raise errors.no_room()
    events = Event.objects.filter(room=room)
    record.add(staff, StaffAction.PURGE, room, f"{reason}; events: {events.count():,}")
    _close_the_gap(room)
    _remember_the_deal(room)
    bots = list(room.seats.filter(player__bot=True).values_list("player", flat=True))
    results.forget(room_id)
    events.delete()
    room.seats.all().delete()
    room.delete()
    Player.objects.filter(id__in=bots, seats=None).delete()


def _close_the_gap(room: Room) -> None:
    """A team has just one latest room, and all its others lead there."""
    others = Room.objects.filter(team=room.team).exclude(id=room.id)
    onward = room.next_room or others.order_by("created").last()
    if onward and room.next_room is None:
        others.filter(id=onward.id).update(next_room=None, moved_on_at=None)
    others.filter(next_room=room).update(next_room=onward)


def _remember_the_deal(room: Room) -> None:
    """Its players have still seen it, so playing it again is still practice."""
    for sight, at in practice.learnt_in(room.id):
        if sight.person_id:
            Study.objects.filter(player=sight.person_id, deal=sight.deal, at__gt=at).delete()
            Study.objects.get_or_create(player_id=sight.person_id, deal=sight.deal, defaults={"at": at})
