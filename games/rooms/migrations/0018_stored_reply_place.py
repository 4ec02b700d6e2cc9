from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0017_listing_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedreply",
            name="place",
            field=models.PositiveIntegerField(null=True),
        ),
    ]
