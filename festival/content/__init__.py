"""The presets, species and names that Toadstool ships with."""

import json
from importlib.resources import files

from django.db import transaction

from festival.models import BUILT_IN_PRESETS, Preset, PresetGuest, RandomName, Species


@transaction.atomic
def load_shipped() -> None:
    # Built-in presets cannot be deleted, so finding one means that everything was loaded before.
    if Preset.objects.filter(key__in=BUILT_IN_PRESETS).exists():
        return
    shipped = json.loads(files(__name__).joinpath("shipped.json").read_bytes())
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
