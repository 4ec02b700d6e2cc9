from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0007_signing_key"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="ends_at",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="gathering",
            field=models.CharField(blank=True, db_index=True, max_length=24, null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="quiet",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="alias",
            field=models.CharField(blank=True, max_length=40),
        ),
    ]
