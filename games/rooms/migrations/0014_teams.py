"""The tables of teams and their members. The next migration fills them."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import toadstool_games.rooms.models

CASCADE, SET_NULL = django.db.models.deletion.CASCADE, django.db.models.deletion.SET_NULL


def code(**options):
    return models.CharField(default=toadstool_games.rooms.models.new_code, max_length=24, **options)


class Migration(migrations.Migration):
    dependencies = [("rooms", "0013_devices_and_stored_replies")]

    operations = [
        migrations.CreateModel(
            name="Team",
            fields=[
                ("id", code(primary_key=True, serialize=False)),
                ("invite", code()),
                ("host", models.ForeignKey("rooms.player", SET_NULL, null=True, related_name="+")),
            ],
            options={"default_permissions": ()},
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("team", models.ForeignKey("rooms.team", CASCADE, db_index=False, related_name="members")),
                (
                    "player",
                    models.ForeignKey("rooms.player", CASCADE, db_index=False, related_name="team_places"),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("in", "In"), ("left", "Left"), ("removed", "Removed")],
                        default="in",
                        max_length=8,
                    ),
                ),
                ("named_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("walked_in_at", models.DateTimeField(null=True)),
                ("benched_at", models.DateTimeField(null=True)),
                ("claimed_seat", models.PositiveIntegerField(null=True)),
                ("met_at", models.DateTimeField(null=True)),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["player", "met_at"], name="teams_in_order")],
                "constraints": [
                    models.UniqueConstraint(fields=("team", "player"), name="one_place_per_team")
                ],
            },
        ),
        migrations.AlterField("room", "team", models.CharField(db_index=True, max_length=24, null=True)),
        migrations.AddField("room", "number", models.PositiveIntegerField(default=1)),
        migrations.AddField("room", "past", models.BooleanField(default=False)),
        migrations.AddField(
            "message", "room", models.ForeignKey("rooms.room", CASCADE, null=True, related_name="messages")
        ),
        migrations.AddField(
            "message",
            "player",
            models.ForeignKey("rooms.player", CASCADE, null=True, related_name="messages"),
        ),
    ]
