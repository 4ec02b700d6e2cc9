"""Makes a team of each chain of rooms that Play again had linked.

Renewals were not recorded, so any earlier way in may be one that its host meant to close. The latest room's
invite becomes the team's, and only those who are seated there stay in it.
"""

from django.db import migrations
from django.db.models import Exists, F, OuterRef


def join_up(apps, schema_editor):
    Room, Seat = apps.get_model("rooms", "Room"), apps.get_model("rooms", "Seat")
    Room.objects.update(team=F("id"))
    earlier = dict(Room.objects.filter(next_room__isnull=False).values_list("next_room", "id"))
    for latest in earlier.keys() - earlier.values():
        invite, room = Room.objects.get(id=latest).invite, latest
        while room := earlier.get(room):
            Room.objects.filter(id=room).update(team=latest, invite=invite)

    seated_in_latest = Seat.objects.filter(
        room=OuterRef("room__team"), player=OuterRef("player"), present=True
    )
    # Nobody can have shut out a player who never had company.
    company = Seat.objects.filter(room__team=OuterRef("room__team"), number__gt=0)
    Seat.objects.filter(Exists(company), ~Exists(seated_in_latest)).update(shut_out=True)


class Migration(migrations.Migration):
    dependencies = [("rooms", "0002_teams_and_results")]

    operations = [migrations.RunPython(join_up, migrations.RunPython.noop)]
