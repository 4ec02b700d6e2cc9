from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0011_growth_and_pruning"),
    ]

    operations = [
        migrations.AddField(
            model_name="listing",
            name="fingerprint",
            field=models.CharField(max_length=32, null=True),
        ),
    ]
