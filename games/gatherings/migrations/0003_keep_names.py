"""Members used to be shown under their player's name of the moment. Each now keeps the one that they have."""

from typing import Any

from django.db import migrations
from django.db.models import Q

from toadstool import names


def keep_names(apps: Any, schema_editor: Any) -> None:
    members, seats = apps.get_model("gatherings", "Member").objects, apps.get_model("rooms", "Seat").objects
    members.exclude(alias="").update(name_is_fixed=True)
    unnamed = members.filter(alias="", player__isnull=False)
    for player, stored in set(unnamed.values_list("player", "player__name")):
        name = names.tidy(stored) or "Unnamed player"
        unnamed.filter(player=player).update(alias=name)
        theirs = seats.filter(Q(player=player) | Q(former_player=player))
        theirs.filter(alias="", room__gathering__isnull=False).update(alias=name)


class Migration(migrations.Migration):
    dependencies = [("gatherings", "0002_names_and_labels")]

    operations = [migrations.RunPython(keep_names, migrations.RunPython.noop)]
