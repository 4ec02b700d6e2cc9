import django.db.models.deletion
from django.db import migrations, models

import toadstool_games.rooms.models
from toadstool_games.rooms import append_only


def install_triggers(apps, schema_editor):
    append_only.install(schema_editor.connection)


def remove_triggers(apps, schema_editor):
    append_only.remove(schema_editor.connection)


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=toadstool_games.rooms.models.new_code,
                        max_length=24,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("game", models.CharField(max_length=40)),
                (
                    "visibility",
                    models.CharField(
                        choices=[("public", "Public"), ("unlisted", "Unlisted"), ("private", "Private")],
                        max_length=8,
                    ),
                ),
                (
                    "hidden",
                    models.BooleanField(
                        default=False, help_text="Only its players and staff can see a hidden room."
                    ),
                ),
                ("listed_from", models.DateTimeField(blank=True, null=True)),
                ("invite", models.CharField(default=toadstool_games.rooms.models.new_code, max_length=24)),
                ("secret", models.CharField(default=toadstool_games.rooms.models.new_secret, max_length=64)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("created", models.DateTimeField(auto_now_add=True, db_index=True)),
                (
                    "next_room",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rooms.room",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("username", models.CharField(blank=True, max_length=30, null=True, unique=True)),
                ("password", models.CharField(blank=True, max_length=128)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Credential",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="credentials",
                        to="rooms.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("present", models.BooleanField(default=True)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to="rooms.player",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="rooms.room",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(blank=True, max_length=300)),
                ("reaction", models.CharField(blank=True, max_length=10)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="messages", to="rooms.seat"
                    ),
                ),
            ],
            options={
                "verbose_name": "chat message",
            },
        ),
        migrations.CreateModel(
            name="Listing",
            fields=[
                (
                    "room",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="listing",
                        serialize=False,
                        to="rooms.room",
                    ),
                ),
                ("game", models.CharField(max_length=40)),
                ("seq", models.PositiveIntegerField()),
                ("head", models.CharField(max_length=64)),
                ("status", models.CharField(max_length=20)),
                ("playing", models.BooleanField()),
                ("summary", models.TextField()),
                ("updated", models.BigIntegerField()),
                ("listed_from", models.BigIntegerField(null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("listed_from__isnull", False)),
                        fields=["game", "playing", "updated", "room"],
                        name="lobby_order",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("seat", models.PositiveIntegerField()),
                ("action_id", models.CharField(max_length=64, null=True)),
                ("type", models.CharField(max_length=40)),
                ("hash", models.CharField(max_length=64)),
                ("line", models.TextField()),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="rooms.room",
                    ),
                ),
            ],
            options={
                "default_permissions": ["view"],
                "constraints": [
                    models.UniqueConstraint(fields=("room", "seq"), name="one_event_per_seq"),
                    models.UniqueConstraint(
                        fields=("room", "seat", "action_id"), name="one_event_per_action_id"
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("room", "number"), name="one_player_per_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("room", "player"), name="one_seat_per_player"),
        ),
        migrations.RunPython(install_triggers, remove_triggers),
    ]
