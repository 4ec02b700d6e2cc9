import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("gatherings", "0001_initial"), ("rooms", "0011_growth_and_pruning")]

    operations = [
        migrations.AddField("gathering", "class_list", models.JSONField(default=list)),
        migrations.AddField("gathering", "newcomers_wait", models.BooleanField(default=True)),
        migrations.AddField("member", "label", models.CharField(blank=True, max_length=80)),
        migrations.AddField("member", "name_is_fixed", models.BooleanField(default=False)),
        migrations.AddField(
            "member",
            "former_player",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="former_memberships",
                to="rooms.player",
            ),
        ),
        migrations.RemoveField("member", "device_key"),
        migrations.RemoveField("member", "device_key_expires"),
    ]
