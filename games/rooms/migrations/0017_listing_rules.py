"""Copies each room's rules version from its event 0 to its listing, so that lists can tell variants apart."""

import json
from collections import defaultdict
from contextlib import suppress

from django.apps.registry import Apps
from django.db import migrations, models

ROOMS_AT_ONCE = 500


def copy_rules(apps: Apps, schema_editor: object) -> None:
    openings = apps.get_model("rooms", "Event").objects.filter(seq=0).values_list("room", "line")
    rooms = defaultdict(list)
    for room, line in openings.iterator():
        with suppress(ValueError, LookupError, TypeError):  # one damaged log must not stop an upgrade
            rooms[str(json.loads(line)["action"]["rules"])].append(room)
    listings = apps.get_model("rooms", "Listing").objects
    for version, ids in rooms.items():
        for start in range(0, len(ids), ROOMS_AT_ONCE):
            listings.filter(room__in=ids[start : start + ROOMS_AT_ONCE]).update(rules=version)


class Migration(migrations.Migration):
    dependencies = [("rooms", "0016_rooms_ask_their_team")]

    operations = [
        migrations.RemoveIndex("listing", "lobby_order"),
        migrations.AddField("listing", "rules", models.TextField(default="")),
        migrations.RunPython(copy_rules, migrations.RunPython.noop),
        migrations.AddIndex(
            "listing",
            models.Index(
                fields=["rules", "playing", "updated", "room"],
                condition=models.Q(listed_from__isnull=False),
                name="lobby_order",
            ),
        ),
    ]
