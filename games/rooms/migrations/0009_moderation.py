import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

from toadstool_games.rooms import append_only


def install_triggers(apps, schema_editor):
    append_only.install(schema_editor.connection)


def remove_triggers(apps, schema_editor):
    append_only.remove(schema_editor.connection)


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("rooms", "0008_gathering_tables"),
    ]

    operations = [
        migrations.RunPython(remove_triggers, install_triggers),
        migrations.CreateModel(
            name="ListedWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "word",
                    models.CharField(
                        help_text="Capitals and accents make no difference.",
                        max_length=40,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator("[^\\W\\d_]", "A word needs a letter.")
                        ],
                    ),
                ),
                (
                    "rule",
                    models.CharField(
                        choices=[
                            ("hide", "Hide names with this word"),
                            ("anywhere", "Hide names with these letters, even inside a word"),
                            ("allow", "Allow this word"),
                        ],
                        default="hide",
                        max_length=10,
                    ),
                ),
            ],
            options={
                "verbose_name": "word",
                "verbose_name_plural": "word list",
            },
        ),
        migrations.CreateModel(
            name="StaffAction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("staff", models.CharField(max_length=150)),
                ("deed", models.CharField(max_length=20)),
                ("kind", models.CharField(max_length=40)),
                ("subject", models.CharField(db_index=True, max_length=40)),
                ("detail", models.CharField(blank=True, max_length=200)),
            ],
            options={
                "default_permissions": ["view"],
            },
        ),
        migrations.AlterModelOptions(
            name="player",
            options={
                "default_permissions": ["view"],
                "permissions": [
                    ("rename_player", "Can rename player"),
                    ("mute_player", "Can mute player"),
                    ("ban_player", "Can ban player"),
                    ("erase_player", "Can erase player"),
                ],
            },
        ),
        migrations.AlterModelOptions(
            name="room",
            options={"permissions": [("purge_room", "Can purge room")]},
        ),
        migrations.AddField(
            model_name="player",
            name="banned_until",
            field=models.BigIntegerField(db_index=True, default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="muted_until",
            field=models.BigIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "about",
                    models.CharField(
                        choices=[
                            ("name", "Name"),
                            ("message", "Message"),
                            ("room", "Room"),
                            ("title", "Title"),
                        ],
                        max_length=10,
                    ),
                ),
                ("said", models.TextField(blank=True)),
                ("gathering", models.CharField(blank=True, max_length=24)),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("offensive", "Offensive"),
                            ("bullying", "Bullying or threats"),
                            ("personal", "Personal details"),
                            ("spam", "Spam"),
                            ("other", "Something else"),
                        ],
                        max_length=10,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("outcome", models.CharField(blank=True, db_index=True, max_length=40)),
                (
                    "message",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rooms.message",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="rooms.player",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports_made",
                        to="rooms.player",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="rooms.room",
                    ),
                ),
            ],
            options={
                "permissions": [("dismiss_report", "Can dismiss report")],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="ShippedGroup",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("given", models.TextField(blank=True)),
                (
                    "group",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="auth.group",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RunPython(install_triggers, remove_triggers),
    ]
