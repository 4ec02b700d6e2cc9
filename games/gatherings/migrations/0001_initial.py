import django.db.models.deletion
from django.db import migrations, models

import toadstool_games.rooms.models
from toadstool_games.gatherings import append_only


def protect(apps, schema_editor):
    append_only.install(schema_editor.connection)


def unprotect(apps, schema_editor):
    append_only.remove(schema_editor.connection)


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rooms", "0006_strangers"),
    ]

    operations = [
        migrations.CreateModel(
            name="Gathering",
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
                ("title", models.CharField(max_length=80)),
                ("code", models.CharField(max_length=8, unique=True)),
                ("code_expires", models.BigIntegerField()),
                ("playlist", models.JSONField(default=list)),
                ("break_seconds", models.PositiveIntegerField(null=True)),
                ("next_at", models.BigIntegerField(db_index=True, null=True)),
                ("seating", models.JSONField(default=list)),
                ("last_plan", models.CharField(blank=True, max_length=64)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("created", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("head", models.CharField(max_length=64)),
                ("updated", models.BigIntegerField()),
                ("in_play", models.BooleanField(default=False)),
            ],
            options={
                "default_permissions": ["view", "change"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("in_play", True)), fields=["updated"], name="rounds_in_play"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("line", models.TextField()),
                (
                    "gathering",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="gatherings.gathering",
                    ),
                ),
            ],
            options={
                "default_permissions": [],
                "constraints": [
                    models.UniqueConstraint(fields=("gathering", "seq"), name="one_entry_per_seq")
                ],
            },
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
                ("number", models.PositiveIntegerField()),
                ("alias", models.CharField(blank=True, max_length=40)),
                ("seen", models.BigIntegerField()),
                ("device_key", models.CharField(blank=True, max_length=64)),
                ("device_key_expires", models.BigIntegerField(default=0)),
                (
                    "gathering",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="members",
                        to="gatherings.gathering",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to="rooms.player",
                    ),
                ),
            ],
            options={
                "default_permissions": [],
                "constraints": [
                    models.UniqueConstraint(fields=("gathering", "number"), name="one_player_per_member"),
                    models.UniqueConstraint(fields=("gathering", "player"), name="one_member_per_player"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                ("points", models.JSONField()),
                (
                    "gathering",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="gatherings.gathering",
                    ),
                ),
            ],
            options={
                "default_permissions": [],
                "constraints": [
                    models.UniqueConstraint(fields=("gathering", "round"), name="one_tally_per_round")
                ],
            },
        ),
        migrations.RunPython(protect, unprotect),
    ]
