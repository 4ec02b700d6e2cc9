"""The content of Feast, `festival/2`."""

from collections.abc import Iterable
from typing import cast

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from toadstool.rules import MAX_NAME_LENGTH
from toadstool_festival.feast import setup, wood
from toadstool_festival.feast.levels import Character, Level, Serving, Wave
from toadstool_festival.models.fields import (
    PICTURES,
    Taste,
    require_distinct,
    require_room,
    validate_key,
    validate_name,
)

# The API promises these to bots, so they can be edited but not deleted or given another key.
BUILT_IN_LEVELS = ("easy", "medium", "hard")

# The page has a drawing of each.
TREE_PICTURES = ("oak", "birch", "pine")
BUSH_PICTURES = ("bramble", "bilberry", "raspberry")

MAX_SPOTS = 30
MAX_CAST = 200


class FeastSpot(models.Model):
    name = models.CharField(
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[validate_name],
        help_text="As it reads in a clue, after “the”.",
    )
    picture = models.CharField(
        max_length=40,
        choices=[
            ("Trees, with mushrooms", [(name, name.title()) for name in TREE_PICTURES]),
            ("Bushes, with berries", [(name, name.title()) for name in BUSH_PICTURES]),
        ],
        help_text="Each deal takes three of the trees and three of the bushes.",
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_tree(self) -> bool:
        return self.picture in TREE_PICTURES

    def clean(self) -> None:
        require_room(self, MAX_SPOTS)
        require_distinct(self, "name")
        saved = FeastSpot.objects.filter(pk=self.pk).first()
        changes_kind = saved and self.picture and saved.is_tree != self.is_tree
        if changes_kind and (lack := FeastSpot.lack_without([self])):
            raise ValidationError({"picture": f"Feast needs {lack}. Add another first."})

    @classmethod
    def lack_without(cls, rows: Iterable[models.Model]) -> str | None:
        kinds = [spot.is_tree for spot in cls.objects.exclude(pk__in=[row.pk for row in rows])]
        if kinds.count(True) < len(wood.TREES):
            return f"at least {len(wood.TREES)} trees"
        return f"at least {len(wood.BUSHES)} bushes" if kinds.count(False) < len(wood.BUSHES) else None


class FeastGuest(models.Model):
    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name])
    likes = models.CharField(max_length=10, choices=Taste, help_text="They order nothing else.")
    picture = models.CharField(
        "animal",
        max_length=40,
        blank=True,
        choices=[(name, name.title()) for name in PICTURES],
        help_text="Blank for a friend.",
    )
    resistant = models.BooleanField("resists poison", default=False, help_text="Only an animal can.")
    pet = models.OneToOneField(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="friend",
        help_text="An animal that comes with this friend.",
    )

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        require_room(self, MAX_CAST)
        require_distinct(self, "name")
        if self.resistant and not self.picture:
            raise ValidationError({"resistant": "Only an animal can resist poison."})
        if self.pet and self.picture:
            raise ValidationError({"pet": "Only a friend can have a pet."})
        if self.pet and (not self.pet.picture or self.pet.pk == self.pk):
            raise ValidationError({"pet": f"A pet must be an animal, and {self.pet} is a friend."})
        if self.pk and not self.picture and (friend := FeastGuest.objects.filter(pet=self).first()):
            raise ValidationError({"picture": f"{self} is the pet of {friend}, and so must be an animal."})

    @classmethod
    def lack_without(cls, rows: Iterable[models.Model]) -> str | None:
        left = cls.objects.exclude(pk__in=[row.pk for row in rows]).count()
        return f"at least {setup.MAX_GUESTS} guests" if left < setup.MAX_GUESTS else None


class FeastLevel(models.Model):
    title = models.CharField(max_length=MAX_NAME_LENGTH, validators=[validate_name])
    key = models.CharField(
        max_length=40, unique=True, validators=[validate_key], help_text="The room option `difficulty`."
    )
    blurb = models.CharField(max_length=160, blank=True, help_text="One line for the home page.")
    listed = models.BooleanField("offered on the home page", default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        saved = FeastLevel.objects.filter(pk=self.pk).first()
        if saved and saved.key in BUILT_IN_LEVELS and saved.key != self.key:
            raise ValidationError({"key": f"A built-in level keeps its key, {saved.key}."})
        require_distinct(self, "title")

    def saved_level(self) -> Level:
        return self.level_with(self.waves.all(), self.tables.all())

    def level_with(self, waves: Iterable["FeastWave"], tables: Iterable["FeastTable"]) -> Level:
        """What the dealer needs. The admin passes waves and tables that are not saved yet, to try them."""
        spots = list(FeastSpot.objects.all())
        return Level(
            key=self.key,
            title=self.title,
            waves=tuple(
                Wave(each.round, each.patience) for each in sorted(waves, key=lambda wave: wave.round)
            ),
            servings=tuple(map(_serving, sorted(tables, key=lambda table: table.places))),
            trees=tuple(setup.Spot(spot.name, spot.picture) for spot in spots if spot.is_tree),
            bushes=tuple(setup.Spot(spot.name, spot.picture) for spot in spots if not spot.is_tree),
            cast=tuple(map(_character, FeastGuest.objects.select_related("pet").order_by("pk"))),
        )


def _number(
    label: str, least: int, most: int, help_text: str
) -> "models.PositiveSmallIntegerField[int, int]":
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    return models.PositiveSmallIntegerField(label, validators=limits, help_text=help_text)


class FeastWave(models.Model):
    level = models.ForeignKey(FeastLevel, models.CASCADE, related_name="waves")
    round = _number("round", 1, setup.MAX_ROUNDS, "When its guests arrive.")
    patience = _number("patience", 1, setup.MAX_ROUNDS, "For how many rounds they can be served.")

    class Meta:
        ordering = ["round", "pk"]
        verbose_name = "wave"

    def __str__(self) -> str:
        return f"Round {self.round}"

    def clean(self) -> None:
        if not self.round or not self.patience:
            return
        if self.round == self.patience == 1:
            raise ValidationError(
                {"patience": "Baskets start empty, so the first guests must wait 2 rounds."}
            )
        if self.round + self.patience - 1 > setup.MAX_ROUNDS:
            raise ValidationError({"patience": f"These guests would stay beyond round {setup.MAX_ROUNDS}."})


class FeastTable(models.Model):
    """A level's numbers for one size of table."""

    level = models.ForeignKey(FeastLevel, models.CASCADE, related_name="tables")
    places = _number("seats", 1, setup.MAX_PLACES, "A level has one row for each size of table.")
    guests = _number("guests", 2, setup.MAX_GUESTS, "They are spread evenly over the waves.")
    pins = _number("pins", 0, setup.MAX_PINS, "For the whole team.")
    effort = _number(
        "effort", 30, 100, "Per cent of its rounds that a team which knows everything must work."
    )
    rich = _number("rich", 2, wood.MAX_STOCK, "The stock of the best tree, and of the best bush.")
    fair = _number("fair", 1, wood.MAX_STOCK, "The stock of the middle ones.")
    thin = _number("thin", 0, wood.MAX_STOCK, "The stock of the worst.")

    class Meta:
        ordering = ["places"]
        verbose_name = "table"

    def __str__(self) -> str:
        return f"Table of {self.places}"

    def clean(self) -> None:
        for name, richer in (("fair", "rich"), ("thin", "fair")):
            stock, limit = getattr(self, name), getattr(self, richer)
            if stock is not None and limit is not None and stock >= limit:
                raise ValidationError({name: f"{name.title()} must be less than {richer}, which is {limit}."})


def _serving(table: FeastTable) -> Serving:
    stocks = wood.Stocks(table.rich, table.fair, table.thin)
    return Serving(table.places, table.guests, table.pins, table.effort, stocks)


def _character(guest: FeastGuest) -> Character:
    pet = guest.pet.name if guest.pet else None
    return Character(guest.name, cast(setup.Likes, guest.likes), guest.picture or None, guest.resistant, pet)
