"""Devices that remember their guests, replies kept for repeated requests, and who has chosen a name."""

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# Both releases gave a guest who typed no name one word from each list.
MOODS = ["Brave", "Cosy", "Curious", "Dapper", "Gentle", "Jolly", "Lucky", "Merry", "Nimble", "Quiet"]
PLANTS = ["Acorn", "Bramble", "Clover", "Fern", "Hazel", "Juniper", "Maple", "Nettle", "Sorrel", "Willow"]


def mark_random_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    random_names = [f"{mood} {plant}" for mood in MOODS for plant in PLANTS]
    apps.get_model("rooms", "Player").objects.filter(name__in=random_names, bot=False).update(named=False)


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0012_state_fingerprint"),
    ]

    operations = [
        migrations.CreateModel(
            name="DeviceLink",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="rooms.player",
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires", models.BigIntegerField()),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="StoredReply",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("sealed", models.TextField(blank=True)),
                ("expires", models.BigIntegerField(db_index=True)),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.AddField(
            model_name="player",
            name="named",
            field=models.BooleanField(default=True),
        ),
        migrations.CreateModel(
            name="DeviceGuest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("device", models.CharField(max_length=64)),
                ("salt", models.CharField(blank=True, max_length=24)),
                ("used", models.DateTimeField(auto_now=True)),
                (
                    "credential",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rooms.credential",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="devices", to="rooms.player"
                    ),
                ),
            ],
            options={
                "default_permissions": [],
                "constraints": [
                    models.UniqueConstraint(fields=("device", "player"), name="one_row_per_device_guest"),
                    models.UniqueConstraint(
                        condition=models.Q(("credential__isnull", False)),
                        fields=("device",),
                        name="one_guest_at_a_device",
                    ),
                ],
            },
        ),
        migrations.RunPython(mark_random_names, migrations.RunPython.noop),
    ]
