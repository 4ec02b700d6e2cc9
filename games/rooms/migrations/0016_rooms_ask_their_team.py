"""Drops what rooms and seats knew of their team. PostgreSQL cannot in the transaction that moved it."""

import django.db.models.deletion
from django.db import migrations, models

CASCADE, PROTECT = django.db.models.deletion.CASCADE, django.db.models.deletion.PROTECT


class Migration(migrations.Migration):
    dependencies = [("rooms", "0015_gather_teams")]

    operations = [
        migrations.RemoveField("room", "invite"),
        migrations.RemoveField("room", "next_room"),
        migrations.RemoveField("room", "moved_on_at"),
        migrations.RemoveField("seat", "shut_out"),
        migrations.RemoveField("seat", "walked_in_at"),
        migrations.RemoveField("message", "seat"),
        migrations.AlterField(
            "message", "room", models.ForeignKey("rooms.room", CASCADE, related_name="messages")
        ),
        migrations.AlterField(
            "message", "player", models.ForeignKey("rooms.player", CASCADE, related_name="messages")
        ),
        migrations.AlterField(
            "room",
            "team",
            models.ForeignKey("rooms.team", PROTECT, db_index=False, null=True, related_name="rooms"),
        ),
        migrations.AddConstraint(
            "room", models.UniqueConstraint(fields=("team", "number"), name="one_game_after_another")
        ),
    ]
