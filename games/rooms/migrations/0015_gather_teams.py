"""Makes a team, with members and a host, of each chain of rooms that Play again had linked.

The chain's latest room decides. Its invite and its host become the team's, and whoever is seated there is
in. So is a latecomer who sat down in an earlier room and was never shut out: they wait on the bench.
"""

import json
from collections import defaultdict

from django.db import migrations
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

TEAMS_AT_ONCE = 200


def gather(apps, schema_editor):
    Room, Seat, Message = (apps.get_model("rooms", name) for name in ("Room", "Seat", "Message"))
    author = Seat.objects.filter(id=OuterRef("seat"))
    Message.objects.update(
        room=Subquery(author.values("room")),
        player=Subquery(author.values(person=Coalesce("player", "former_player"))),
    )
    Message.objects.filter(player=None).delete()  # an erased player's, which nobody was shown

    Room.objects.filter(gathering__isnull=False).update(team=None)
    Room.objects.filter(next_room__isnull=False).update(past=True)
    ids = Room.objects.filter(team__isnull=False).order_by("team").values_list("team", flat=True).distinct()
    some = list(ids[:TEAMS_AT_ONCE])
    while some:
        gather_some(apps, some)
        some = list(ids.filter(team__gt=some[-1])[:TEAMS_AT_ONCE])


def gather_some(apps, ids):
    Room, Seat, Team, Member = (apps.get_model("rooms", name) for name in ("Room", "Seat", "Team", "Member"))
    rooms, seats = defaultdict(list), defaultdict(list)
    for room in Room.objects.filter(team__in=ids).order_by("-past", "created"):
        rooms[room.team].append(room)
    for seat in Seat.objects.filter(room__team__in=ids, player__isnull=False).select_related("player"):
        seats[seat.room_id].append(seat)

    teams, members, renumbered = [], [], []
    for team, chain in rooms.items():
        for number, room in enumerate(chain[1:], 2):
            room.number = number
            renumbered.append(room)
        latest = chain[-1]
        host = host_of(apps, latest, seats[latest.id])
        teams.append(Team(id=team, invite=latest.invite, host_id=host))
        members += members_of(apps, chain, seats)
    Room.objects.bulk_update(renumbered, ["number"], batch_size=200)
    Team.objects.bulk_create(teams)
    Member.objects.bulk_create(members)


def members_of(apps, chain, seats):
    Member, latest = apps.get_model("rooms", "Member"), chain[-1]
    theirs = defaultdict(list)  # each person's seats, oldest room first
    for room in chain:
        for seat in seats[room.id]:
            if not seat.player.bot:
                theirs[seat.player_id].append(seat)

    members = []
    for player, held in theirs.items():
        last = held[-1]
        if last.present and (last.room_id == latest.id or not last.shut_out):
            status = "in"
        elif not last.shut_out:
            status = "left"
        elif any(was_removed(apps, seat) for seat in held if not seat.present):
            status = "removed"
        else:
            continue  # the invite was renewed without them
        member = Member(team_id=latest.team, player_id=player, status=status, named_at=chain[0].created)
        member.walked_in_at = next((seat.walked_in_at for seat in held if seat.walked_in_at), None)
        member.benched_at = latest.created if status == "in" and last.room_id != latest.id else None
        member.met_at = latest.created if len(theirs) > 1 else None
        members.append(member)
    return members


def was_removed(apps, seat):
    """Whoever did not leave by their own event was removed by another's."""
    own = apps.get_model("rooms", "Event").objects.filter(room=seat.room_id, seat=seat.number)
    last = own.filter(type__in=["join", "leave"]).order_by("-seq").values_list("type", flat=True).first()
    return last != "leave"


def host_of(apps, room, seats):
    """Read from the log with no rules, since the room's game may not be installed."""
    present = {seat.number: seat.player_id for seat in seats if seat.present}
    if len(present) < 2:
        return next(iter(present.values()), None)
    events = apps.get_model("rooms", "Event").objects.filter(room=room.id).order_by("seq")
    occupied = [0]
    for event in events.filter(type__in=["join", "leave", "remove", "take_host"]):
        if event.type == "join":
            occupied.append(event.seat)
        elif event.type == "take_host":
            old, *others = occupied
            occupied = [event.seat, *(seat for seat in others if seat != event.seat), old]
        else:
            occupied.remove(event.seat if event.type == "leave" else json.loads(event.line)["action"]["seat"])
    return present.get(occupied[0])


class Migration(migrations.Migration):
    dependencies = [("rooms", "0014_teams")]

    operations = [migrations.RunPython(gather)]
