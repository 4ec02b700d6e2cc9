from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0004_recovery_code"),
    ]

    operations = [
        migrations.AddField(
            model_name="listing",
            name="bots_seen",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="bot",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="room",
            name="open",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="listing",
            index=models.Index(
                condition=models.Q(("bots_seen__lt", models.F("seq"))), fields=["updated"], name="bots_due"
            ),
        ),
    ]
