"""The content of the sandbox, `festival/1`."""

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from toadstool.rules import MAX_NAME_LENGTH
from toadstool_festival.engine import setup
from toadstool_festival.models.fields import (
    PICTURES,
    Taste,
    require_distinct,
    require_room,
    validate_key,
    validate_name,
)

# The API promises these to bots, so they can be edited but not deleted or given another key.
BUILT_IN_PRESETS = ("classic", "grand", "challenge")
FEAST_KEY = "feast"

ODDS_RANGE = [MinValueValidator(1), MaxValueValidator(setup.MAX_ODDS)]
FOOD_RANGE = [MaxValueValidator(setup.MAX_STARTING_FOOD)]


class Satisfaction(models.IntegerChoices):
    HUNGRY = 0, "0, hungry"
    PECKISH = 1, "1, peckish"
    PLEASED = 2, "2, pleased"
    CONTENT = 3, "3, content"


class Species(models.Model):
    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name])
    key = models.CharField(
        max_length=40, unique=True, validators=[validate_key], help_text="What an invitation calls it."
    )
    picture = models.CharField(max_length=40, choices=[(name, name.title()) for name in PICTURES])
    likes = models.CharField(max_length=10, choices=Taste)
    resistant = models.BooleanField("resists poison", default=False)

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "species"

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        require_room(self, setup.MAX_SPECIES)
        require_distinct(self, "name")


class RandomName(models.Model):
    """A name for a guest who is invited without one."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name])

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.pk is None and RandomName.objects.count() >= setup.MAX_NAMES:
            raise ValidationError(f"The pool holds at most {setup.MAX_NAMES} names.")


class Preset(models.Model):
    title = models.CharField(max_length=MAX_NAME_LENGTH, validators=[validate_name])
    key = models.CharField(
        max_length=40, unique=True, validators=[validate_key], help_text="The room option `preset`."
    )
    blurb = models.CharField(max_length=160, blank=True, help_text="One line for the home page.")
    listed = models.BooleanField("offered on the home page", default=True)

    berries = models.BooleanField(default=False, help_text="A second food, from a bush.")
    animals = models.BooleanField(default=False)
    tastes = models.BooleanField(default=False, help_text="A disliked food costs 1. Needs berries.")
    pets = models.BooleanField(default=False, help_text="A friend and a pet share gains. Needs animals.")
    trees = models.BooleanField("three trees", default=False, help_text="They replace the mushroom odds.")
    poison = models.BooleanField(default=False, help_text="Only resistant animals eat poisonous mushrooms.")

    table_mushrooms = models.PositiveSmallIntegerField("mushrooms", default=3, validators=FOOD_RANGE)
    table_berries = models.PositiveSmallIntegerField("berries", default=0, validators=FOOD_RANGE)
    table_poisonous = models.PositiveSmallIntegerField("poisonous", default=0, validators=FOOD_RANGE)

    mushroom_times = models.PositiveSmallIntegerField("mushrooms found", default=1, validators=ODDS_RANGE)
    mushroom_out_of = models.PositiveSmallIntegerField("in forages", default=2, validators=ODDS_RANGE)
    berry_times = models.PositiveSmallIntegerField("berries found", default=1, validators=ODDS_RANGE)
    berry_out_of = models.PositiveSmallIntegerField("in forages", default=2, validators=ODDS_RANGE)
    poison_times = models.PositiveSmallIntegerField("poisonous", default=1, validators=ODDS_RANGE)
    poison_out_of = models.PositiveSmallIntegerField("in mushrooms found", default=5, validators=ODDS_RANGE)

    forages = models.PositiveSmallIntegerField(
        "forage budget",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(setup.MAX_FORAGES)],
        help_text="Makes this a challenge, with a fixed guest list. Blank means no limit.",
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        saved = Preset.objects.filter(pk=self.pk).first()
        if saved and saved.key in BUILT_IN_PRESETS and saved.key != self.key:
            raise ValidationError({"key": f"A built-in preset keeps its key, {saved.key}."})
        # A preset that had this key before Feast was added may keep it.
        if self.key == FEAST_KEY and not (saved and saved.key == FEAST_KEY):
            raise ValidationError({"key": f"The key {FEAST_KEY} opens the game Feast. Choose another."})
        require_distinct(self, "title")


class PresetGuest(models.Model):
    preset = models.ForeignKey(Preset, models.CASCADE, related_name="guests")
    name = models.CharField(max_length=MAX_NAME_LENGTH, validators=[validate_name])
    satisfaction = models.PositiveSmallIntegerField(choices=Satisfaction, default=Satisfaction.HUNGRY)
    species = models.ForeignKey(
        Species, models.PROTECT, null=True, blank=True, help_text="Blank for a friend."
    )
    likes = models.CharField(
        max_length=10, choices=Taste, blank=True, help_text="For a friend. Blank means both."
    )
    pet = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="The name of an animal in this list."
    )

    class Meta:
        ordering = ["pk"]
        verbose_name = "starting guest"

    def __str__(self) -> str:
        return f"{self.name}, in {self.preset}"
