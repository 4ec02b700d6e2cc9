"""The content that Toadstool ships with."""

import json
from importlib.resources import files
from typing import Any

from django.db import transaction

from toadstool_festival.models import (
    BUILT_IN_LEVELS,
    BUILT_IN_PRESETS,
    FeastGuest,
    FeastLevel,
    FeastSpot,
    FeastTable,
    FeastWave,
    Preset,
    PresetGuest,
    RandomName,
    Species,
)


@transaction.atomic
def load_shipped() -> None:
    # What is built in cannot be deleted, so finding it means that all of its file was loaded before.
    if not Preset.objects.filter(key__in=BUILT_IN_PRESETS).exists():
        _load_sandbox(read_shipped("shipped.json"))
    if not FeastLevel.objects.filter(key__in=BUILT_IN_LEVELS).exists():
        _load_feast(read_shipped("feast.json"))


def read_shipped(name: str) -> Any:
    return json.loads(files(__name__).joinpath(name).read_bytes())


def _load_sandbox(shipped: Any) -> None:
    RandomName.objects.bulk_create(
        [RandomName(name=name) for name in shipped["names"]], ignore_conflicts=True
    )
    Species.objects.bulk_create([Species(**fields) for fields in shipped["species"]], ignore_conflicts=True)
    species = Species.objects.in_bulk(field_name="key")
    for fields in shipped["presets"]:
        guests = fields.pop("guests")
        preset = Preset.objects.create(**fields)
        PresetGuest.objects.bulk_create(
            PresetGuest(preset=preset, species=species.get(guest.pop("species", None)), **guest)
            for guest in guests
        )


def _load_feast(shipped: Any) -> None:
    FeastSpot.objects.bulk_create(FeastSpot(**fields) for fields in shipped["spots"])
    guests: dict[str, FeastGuest] = {}
    for fields in shipped["guests"]:  # a pet is listed before its friend
        pet = guests.get(fields.pop("pet", None))
        guests[fields["name"]] = FeastGuest.objects.create(pet=pet, **fields)
    for fields in shipped["levels"]:
        waves, tables = fields.pop("waves"), fields.pop("tables")
        level = FeastLevel.objects.create(**fields)
        FeastWave.objects.bulk_create(FeastWave(level=level, **wave) for wave in waves)
        FeastTable.objects.bulk_create(FeastTable(level=level, **table) for table in tables)
