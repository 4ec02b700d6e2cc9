"""Content and stock. A game copies what it needs into event 0, so no edit here can reach an existing one."""

import secrets
from collections.abc import Iterable
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models import Q

from toadstool.rules import MAX_NAME_LENGTH, to_json
from toadstool.server.models import Seat
from toadstool_games.spilled.engine.cards import ROOM, AreaCard, CritterCard, Puzzle, kind_of
from toadstool_games.spilled.engine.setup import MAX_SENTENCE_LENGTH
from toadstool_games.spilled.engine.traits import MAX_STAT, Trait
from toadstool_games.spilled.files.lesson_entry import MAX_HEADING_LENGTH, MAX_POSITION, MAX_SLUG_LENGTH
from toadstool_games.spilled.files.pack_file import MAX_DESCRIPTION_LENGTH
from toadstool_games.spilled.puzzles.grading import Grade
from toadstool_games.spilled.trail.problems import Problem

DEFAULT_PACK = "classic"
MAX_TITLE_LENGTH = 80
# Lower-casing can double a name's length.
MAX_KIND_LENGTH = 2 * MAX_NAME_LENGTH

one_line = RegexValidator(r"[\x00-\x1f\x7f-\x9f]", "Use one line of plain text.", inverse_match=True)
# The room option `authored` takes an id or a slug, so the two must never look alike.
not_a_number = RegexValidator(r"^\d+$", "A slug cannot be made of digits alone.", inverse_match=True)


class Named(models.Model):
    """Something whose name is unique, ignoring case and stray spaces."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, validators=[one_line])
    key = models.CharField(max_length=MAX_KIND_LENGTH, unique=True, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = kind_of(self.name)
        super().save(*args, **kwargs)


class Pack(Named):
    description = models.CharField(max_length=MAX_DESCRIPTION_LENGTH, blank=True)
    published = models.BooleanField(
        default=False, help_text="Players can choose a published pack. Only staff can play a draft."
    )

    class Meta:
        ordering = ["id"]

    def clean(self) -> None:
        if Pack.objects.filter(key=kind_of(self.name)).exclude(pk=self.pk).exists():
            raise ValidationError({"name": "Another pack has this name. Names ignore case."})


class Card(Named):
    pack = models.ForeignKey(Pack, on_delete=models.CASCADE, related_name="cards")
    art = models.CharField(max_length=MAX_NAME_LENGTH)

    class Meta:
        ordering = ["pack_id", "id"]
        default_permissions = ()

    def save(self, *args: Any, **kwargs: Any) -> None:
        old_kind = self.key
        super().save(*args, **kwargs)
        if old_kind and old_kind != self.key:
            for puzzle in AuthoredPuzzle.objects.all():
                puzzle.follow_rename(old_kind, self.key)

    def clean(self) -> None:
        if twin := Card.objects.filter(key=kind_of(self.name)).exclude(pk=self.pk).first():
            problem = f"The pack {twin.pack} already has a card named {twin}. Names ignore case."
            raise ValidationError({"name": problem})

    def _printed_traits(self, rows: Iterable["CardTrait"] | None) -> tuple[Trait, ...]:
        return tuple(row.printed() for row in (self.traits.all() if rows is None else rows))


class Critter(Card):
    baskets = models.PositiveSmallIntegerField(
        default=1, validators=[MaxValueValidator(MAX_STAT)], help_text="Mushrooms it gathers a day."
    )
    time = models.PositiveSmallIntegerField(
        default=3, validators=[MinValueValidator(1), MaxValueValidator(MAX_STAT)], help_text="Days it stays."
    )

    def printed(self, traits: Iterable["CardTrait"] | None = None) -> CritterCard:
        return CritterCard(self.name, self.art, self.baskets, self.time, self._printed_traits(traits))


class Area(Card):
    room = models.PositiveSmallIntegerField(
        default=ROOM,
        validators=[MinValueValidator(1), MaxValueValidator(ROOM)],
        help_text="How many critters fit.",
    )

    def printed(self, traits: Iterable["CardTrait"] | None = None) -> AreaCard:
        return AreaCard(self.name, self.art, self.room, self._printed_traits(traits))


class CardTrait(models.Model):
    """The engine owns the vocabulary, so its words are not repeated here as choices."""

    card = models.ForeignKey(Card, on_delete=models.CASCADE, related_name="traits")
    trigger = models.CharField(max_length=32)
    condition = models.CharField(max_length=32, default="always")
    threshold = models.PositiveSmallIntegerField(default=0)
    target = models.CharField(max_length=32)
    effect = models.CharField(max_length=32)
    amount = models.SmallIntegerField(default=0)

    class Meta:
        verbose_name = "trait"
        ordering = ["id"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.trigger}: {self.effect}"

    def printed(self) -> Trait:
        return msgspec.convert(self, Trait, from_attributes=True)


class AuthoredPuzzle(models.Model):
    title = models.CharField(max_length=MAX_TITLE_LENGTH, validators=[one_line])
    slug = models.SlugField(unique=True, validators=[not_a_number], help_text="Its name in the API.")
    file = models.JSONField(editable=False)
    published = models.BooleanField(
        default=False, help_text="Only a puzzle that can be won, with cards from published packs."
    )
    daily_on = models.DateField(
        "daily puzzle on",
        null=True,
        blank=True,
        unique=True,
        help_text="Until that day has ended everywhere, players find it only as the daily.",
        error_messages={"unique": "Another puzzle is scheduled for that date."},
    )
    # Null while the puzzle names a card that does not exist.
    winning_lines = models.PositiveIntegerField(null=True, editable=False)
    # Null too if it cannot be won, or has not been rated since an upgrade.
    level = models.PositiveSmallIntegerField(null=True, editable=False)
    # The fingerprint of the deal whose lines were counted.
    graded_as = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        verbose_name = "puzzle"
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                name="spilled_published_is_winnable",
                condition=Q(published=False) | Q(winning_lines__isnull=False, winning_lines__gt=0),
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def puzzle(self) -> Puzzle:
        return msgspec.convert(self.file, Puzzle)

    @property
    def grade(self) -> Grade:
        return Grade(self.winning_lines or 0, self.level)

    def follow_rename(self, old: str, new: str) -> None:
        before = self.puzzle
        critters = tuple(new if kind == old else kind for kind in before.critters)
        locations = tuple(
            msgspec.structs.replace(place, type=new) if place.type == old else place
            for place in before.locations
        )
        if (after := Puzzle(critters, locations)) != before:
            self.file = to_json(after)
            self.save(update_fields=["file"])


class Lesson(models.Model):
    """A lesson of the trail. It holds a copy of its cards, so that editing a card cannot make the lesson's
    text untrue."""

    pack = models.ForeignKey(
        Pack, on_delete=models.CASCADE, related_name="lessons", help_text="It travels in this pack's file."
    )
    slug = models.SlugField(
        max_length=MAX_SLUG_LENGTH, unique=True, help_text="Its name in the API. Stars are kept under it."
    )
    title = models.CharField(max_length=MAX_HEADING_LENGTH, validators=[one_line])
    chapter = models.CharField(
        max_length=MAX_HEADING_LENGTH,
        validators=[one_line],
        help_text="Neighbours with the same chapter are shown together.",
    )
    position = models.PositiveSmallIntegerField(
        validators=[MaxValueValidator(MAX_POSITION)],
        help_text="The trail runs from the lowest to the highest.",
    )
    before = models.CharField(
        max_length=MAX_SENTENCE_LENGTH, validators=[one_line], help_text="Shown during play."
    )
    after = models.CharField(
        max_length=MAX_SENTENCE_LENGTH, validators=[one_line], help_text="Shown on a win."
    )
    published = models.BooleanField(
        default=False, help_text="Only a lesson that can be won. Its pack must be published too."
    )
    content = models.JSONField(editable=False)

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.title

    @property
    def problem(self) -> Problem:
        return msgspec.convert(self.content, Problem)

    @property
    def picture(self) -> str:
        """The art of the first critter that it speaks of, or else of any that it holds."""
        words = f"{self.title} {self.before}"
        critters = self.problem.cards.critters
        return min(critters, key=lambda card: (card.name not in words, words.find(card.name))).art


class Daily(models.Model):
    """A day's puzzle with its cards, frozen when it is first played."""

    date = models.DateField(primary_key=True)
    setup = models.JSONField()
    # Marks the last two dailies from before the daily followed each player's own date. Streaks may skip the
    # date after.
    last_in_utc = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.date.isoformat()


class DailyFinish(models.Model):
    """A seat that has come to an ending of a daily."""

    derived = True  # so that `prune` may delete a guest whom only these rows refer to

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    date = models.DateField()
    pending = models.BooleanField(default=True)  # it is yet to be judged, or judged again
    # What its date's tally counts it as: a FirstAttempt in JSON, or nothing if it was practice.
    verdict = models.TextField(blank=True, default="")

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["date"], condition=Q(pending=True), name="spilled_finishes_due")]

    def __str__(self) -> str:
        return f"Finish of {self.date}"


class DailyTally(models.Model):
    """How many of a date's finishes have each verdict. Derived."""

    date = models.DateField(primary_key=True)
    counts = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Tally of {self.date}"


def new_code() -> str:
    return secrets.token_hex(12)


class Challenge(models.Model):
    """A link to the deal of the sender's room. It names seats, so it follows a login or an erasure."""

    code = models.CharField(max_length=24, primary_key=True, default=new_code)
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Challenge of {self.seat}"


class Acceptance(models.Model):
    """The seat in which a friend plays a link's deal."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="acceptances", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="acceptances")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["challenge", "seat"], name="spilled_accepted_once")]

    def __str__(self) -> str:
        return f"Acceptance by {self.seat}"


class StockedPuzzle(models.Model):
    """A generated puzzle, ready to deal. The table is a cache, and may be emptied at any time."""

    shelf = models.CharField(max_length=100, db_index=True)
    seed = models.CharField(max_length=64)
    file = models.JSONField()
    winning_lines = models.PositiveIntegerField()
    level = models.PositiveSmallIntegerField(null=True)
    dealt = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.seed


class Shipment(models.Model):
    """A shipped file that has been loaded, and so never will be again."""

    name = models.CharField(max_length=100, primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
