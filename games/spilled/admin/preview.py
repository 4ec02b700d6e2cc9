"""What a card's page shows while its author types."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from toadstool.rules import MAX_NAME_LENGTH
from toadstool_games.spilled.admin.trait_form import AreaTraitForm, CritterTraitForm
from toadstool_games.spilled.engine.cards import (
    MAX_AREA_TRAITS,
    MAX_CRITTER_TRAITS,
    ROOM,
    AreaCard,
    CritterCard,
)
from toadstool_games.spilled.engine.display import area_face, critter_face
from toadstool_games.spilled.engine.traits import MAX_STAT, NEEDS_AMOUNT, NEEDS_THRESHOLD, Trait
from toadstool_games.spilled.engine.views import AreaFace, CritterFace
from toadstool_games.spilled.engine.wording import trait_text


class TraitGuide(msgspec.Struct):
    """For one trait's row: its sentence or its problem, and which fields and choices apply."""

    text: str = ""
    problem: str = ""
    fields: Sequence[str] = ("trigger",)
    choices: dict[str, list[str]] = {}


class Preview(msgspec.Struct):
    card: CritterFace | AreaFace
    traits: list[TraitGuide]


def preview(values: Mapping[str, Any], *, on_area: bool) -> Preview:
    """A half-filled form still makes a card: whatever is unsound is left off it."""
    form_class, slots = (
        (AreaTraitForm, MAX_AREA_TRAITS) if on_area else (CritterTraitForm, MAX_CRITTER_TRAITS)
    )
    rows = [form_class(values, prefix=f"traits-{index}") for index in range(slots)]
    traits = tuple(row.trait for row in rows if row.is_valid() and row.trait)
    name, art = _text(values.get("name"), "Unnamed"), _text(values.get("art"), "none")

    face: CritterFace | AreaFace
    if on_area:
        face = area_face(AreaCard(name, art, _number(values.get("room"), 1, ROOM), traits))
    else:
        baskets, time = _number(values.get("baskets"), 0, MAX_STAT), _number(values.get("time"), 1, MAX_STAT)
        face = critter_face(CritterCard(name, art, baskets, time, traits))
    return Preview(face, [_guide(row) for row in rows])


def _guide(row: CritterTraitForm) -> TraitGuide:
    if not row.cleaned_data.get("trigger"):
        return TraitGuide()
    fields = ["trigger", "condition", "target", "effect"]
    fields += ["threshold"] if row["condition"].data in NEEDS_THRESHOLD else []
    fields += ["amount"] if row["effect"].data in NEEDS_AMOUNT else []
    guide = TraitGuide(fields=fields, choices=_choices(row, row.trait) if row.trait else {})
    if row.errors:
        guide.problem = " ".join(str(message) for messages in row.errors.values() for message in messages)
    elif row.trait:
        guide.text = trait_text(row.trait, on_area=row.on_area)
    return guide


def _choices(row: CritterTraitForm, trait: Trait) -> dict[str, list[str]]:
    return {field: row.allowed(trait, field) for field in ("condition", "target", "effect")}


def _text(value: str | None, otherwise: str) -> str:
    printable = "".join(character for character in value or "" if character >= " ")
    return printable.strip()[:MAX_NAME_LENGTH] or otherwise


def _number(value: str | None, lowest: int, highest: int) -> int:
    try:
        return min(max(int(value or ""), lowest), highest)
    except ValueError:
        return lowest
