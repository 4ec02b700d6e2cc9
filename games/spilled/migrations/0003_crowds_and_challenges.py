from datetime import timedelta
from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.utils import timezone

import toadstool_games.spilled.models


def hold_back_dailies(apps: Any, schema_editor: Any) -> None:
    """They were listed from midnight UTC, when their date still has 12 hours to run in the far west."""
    longer, now = timedelta(hours=12), timezone.now()
    recent = (now - longer, now + timedelta(days=1))
    rooms = apps.get_model("rooms", "Room").objects.filter(game="spilled", listed_from__range=recent)
    apps.get_model("rooms", "Listing").objects.filter(room__in=rooms).update(edition=0)
    rooms.update(listed_from=models.F("listed_from") + longer)


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0009_moderation"),
        ("spilled", "0002_lessons"),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyTally",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                ("counts", models.JSONField(default=dict)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "code",
                    models.CharField(
                        default=toadstool_games.spilled.models.new_code,
                        max_length=24,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rooms.seat"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="DailyFinish",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="rooms.seat",
                    ),
                ),
                ("date", models.DateField()),
                ("pending", models.BooleanField(default=True)),
                ("verdict", models.TextField(blank=True, default="")),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(
                        condition=models.Q(("pending", True)), fields=["date"], name="spilled_finishes_due"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Acceptance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="acceptances",
                        to="rooms.seat",
                    ),
                ),
                (
                    "challenge",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="acceptances",
                        to="spilled.challenge",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("challenge", "seat"), name="spilled_accepted_once")
                ],
            },
        ),
        migrations.RunPython(hold_back_dailies, migrations.RunPython.noop),
    ]
