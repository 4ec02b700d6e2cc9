import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import toadstool_festival.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Preset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "title",
                    models.CharField(max_length=40, validators=[toadstool_festival.models.validate_name]),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="The room option `preset`.",
                        max_length=40,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9-]+\\Z", "Use only lower-case letters, digits and hyphens."
                            )
                        ],
                    ),
                ),
                (
                    "blurb",
                    models.CharField(blank=True, help_text="One line for the home page.", max_length=160),
                ),
                ("listed", models.BooleanField(default=True, verbose_name="offered on the home page")),
                ("berries", models.BooleanField(default=False, help_text="A second food, from a bush.")),
                ("animals", models.BooleanField(default=False)),
                (
                    "tastes",
                    models.BooleanField(default=False, help_text="A disliked food costs 1. Needs berries."),
                ),
                (
                    "pets",
                    models.BooleanField(
                        default=False, help_text="A friend and a pet share gains. Needs animals."
                    ),
                ),
                (
                    "trees",
                    models.BooleanField(
                        default=False, help_text="They replace the mushroom odds.", verbose_name="three trees"
                    ),
                ),
                (
                    "poison",
                    models.BooleanField(
                        default=False, help_text="Only resistant animals eat poisonous mushrooms."
                    ),
                ),
                (
                    "table_mushrooms",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="mushrooms",
                    ),
                ),
                (
                    "table_berries",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="berries",
                    ),
                ),
                (
                    "table_poisonous",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="poisonous",
                    ),
                ),
                (
                    "mushroom_times",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="mushrooms found",
                    ),
                ),
                (
                    "mushroom_out_of",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="in forages",
                    ),
                ),
                (
                    "berry_times",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="berries found",
                    ),
                ),
                (
                    "berry_out_of",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="in forages",
                    ),
                ),
                (
                    "poison_times",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="poisonous",
                    ),
                ),
                (
                    "poison_out_of",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="in mushrooms found",
                    ),
                ),
                (
                    "forages",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Makes this a challenge, with a fixed guest list. Blank means no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="forage budget",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="RandomName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=40, unique=True, validators=[toadstool_festival.models.validate_name]
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Species",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=40, unique=True, validators=[toadstool_festival.models.validate_name]
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="What an invitation calls it.",
                        max_length=40,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9-]+\\Z", "Use only lower-case letters, digits and hyphens."
                            )
                        ],
                    ),
                ),
                (
                    "picture",
                    models.CharField(
                        choices=[
                            ("badger", "Badger"),
                            ("bear", "Bear"),
                            ("bird", "Bird"),
                            ("boar", "Boar"),
                            ("deer", "Deer"),
                            ("fox", "Fox"),
                            ("frog", "Frog"),
                            ("hedgehog", "Hedgehog"),
                            ("mouse", "Mouse"),
                            ("owl", "Owl"),
                            ("rabbit", "Rabbit"),
                            ("snail", "Snail"),
                            ("squirrel", "Squirrel"),
                            ("turtle", "Turtle"),
                        ],
                        max_length=40,
                    ),
                ),
                (
                    "likes",
                    models.CharField(
                        choices=[("mushrooms", "Mushrooms"), ("berries", "Berries"), ("both", "Both")],
                        max_length=10,
                    ),
                ),
                ("resistant", models.BooleanField(default=False, verbose_name="resists poison")),
            ],
            options={
                "verbose_name_plural": "species",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="PresetGuest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(max_length=40, validators=[toadstool_festival.models.validate_name]),
                ),
                (
                    "satisfaction",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "0, hungry"), (1, "1, peckish"), (2, "2, pleased"), (3, "3, content")],
                        default=0,
                    ),
                ),
                (
                    "likes",
                    models.CharField(
                        blank=True,
                        choices=[("mushrooms", "Mushrooms"), ("berries", "Berries"), ("both", "Both")],
                        help_text="For a friend. Blank means both.",
                        max_length=10,
                    ),
                ),
                (
                    "pet",
                    models.CharField(
                        blank=True, help_text="The name of an animal in this list.", max_length=40
                    ),
                ),
                (
                    "preset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guests",
                        to="festival.preset",
                    ),
                ),
                (
                    "species",
                    models.ForeignKey(
                        blank=True,
                        help_text="Blank for a friend.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="festival.species",
                    ),
                ),
            ],
            options={
                "verbose_name": "starting guest",
                "ordering": ["pk"],
            },
        ),
    ]
