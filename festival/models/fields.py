"""What the content of both games is checked with."""

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models

from toadstool.names import require_sound
from toadstool.rules import Invalid, clean_text

# The page has a drawing of each.
PICTURES = (
    "badger",
    "bear",
    "bird",
    "boar",
    "deer",
    "fox",
    "frog",
    "hedgehog",
    "mouse",
    "owl",
    "rabbit",
    "snail",
    "squirrel",
    "turtle",
)

validate_key = RegexValidator(r"^[a-z0-9-]+\Z", "Use only lower-case letters, digits and hyphens.")


def validate_name(name: str) -> None:
    try:
        require_sound(clean_text(name))
    except Invalid as refusal:
        raise ValidationError(refusal.detail) from None


def require_distinct(row: models.Model, field: str) -> None:
    """Players see only this text, so two that differ just in case would look like one."""
    others = type(row)._default_manager.exclude(pk=row.pk).values_list(field, flat=True)
    if getattr(row, field).casefold() in map(str.casefold, others):
        raise ValidationError({field: f"Another {row._meta.verbose_name} has this {field}, ignoring case."})


def require_room(row: models.Model, most: int) -> None:
    if row.pk is None and type(row)._default_manager.count() >= most:
        raise ValidationError(f"There can be at most {most} {row._meta.verbose_name_plural}.")


class Taste(models.TextChoices):
    MUSHROOMS = "mushrooms"
    BERRIES = "berries"
    BOTH = "both"
