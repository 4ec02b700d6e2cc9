import django.db.models.deletion
from django.db import migrations, models

import toadstool_games.rooms.models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Sight",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="sight",
                        serialize=False,
                        to="rooms.seat",
                    ),
                ),
                ("deal", models.CharField(db_index=True, max_length=64)),
                ("forked", models.BooleanField()),
                ("at", models.BigIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="listing",
            name="edition",
            field=models.PositiveSmallIntegerField(db_index=True, default=0),
        ),
        migrations.AddField(
            model_name="room",
            name="moved_on_at",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="team",
            field=models.CharField(
                db_index=True, default=toadstool_games.rooms.models.new_code, max_length=24
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="former_player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="former_seats",
                to="rooms.player",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="shut_out",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("head", models.CharField(max_length=64)),
                ("status", models.CharField(max_length=20)),
                ("summary", models.TextField()),
                ("helped", models.BooleanField()),
                ("at", models.BigIntegerField()),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="rooms.room",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="results", to="rooms.seat"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("room", "seq", "seat"), name="one_result_per_ending")
                ],
            },
        ),
        migrations.CreateModel(
            name="Study",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deal", models.CharField(max_length=64)),
                ("at", models.BigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="studies",
                        to="rooms.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "deal"), name="one_study_per_deal")
                ],
            },
        ),
    ]
