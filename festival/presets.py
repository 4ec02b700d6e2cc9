"""From the content tables to the setup that event 0 embeds."""

from collections.abc import Sequence
from typing import cast

from toadstool.rules import Invalid
from toadstool_festival.engine import setup
from toadstool_festival.engine.setup import Chance, Features, Odds, Setup, Spread, StartingGuest, Taste
from toadstool_festival.models import Preset, PresetGuest, RandomName, Species


def setup_of(preset: Preset, guests: Sequence[PresetGuest]) -> Setup:
    """The guests are passed in so that the admin can try a list that is not saved yet."""
    invites_allowed = preset.forages is None
    species = Species.objects.all() if preset.animals else ()
    return Setup(
        preset=preset.key,
        title=preset.title,
        features=Features(**{name: getattr(preset, name) for name in Features.__struct_fields__}),
        odds=Odds(
            mushroom=Chance(preset.mushroom_times, preset.mushroom_out_of),
            berry=Chance(preset.berry_times, preset.berry_out_of),
            poison=Chance(preset.poison_times, preset.poison_out_of),
        ),
        table=Spread(preset.table_mushrooms, preset.table_berries, preset.table_poisonous),
        guests=tuple(_starting_guest(guest, guests) for guest in guests),
        species=tuple(_species(kind) for kind in species),
        names=tuple(RandomName.objects.values_list("name", flat=True)) if invites_allowed else (),
        forages=preset.forages,
    )


def _species(row: Species) -> setup.Species:
    return setup.Species(row.key, row.name, row.picture, cast(Taste, row.likes), row.resistant)


def _starting_guest(guest: PresetGuest, guests: Sequence[PresetGuest]) -> StartingGuest:
    return StartingGuest(
        name=guest.name,
        satisfaction=guest.satisfaction,
        species=guest.species.key if guest.species else None,
        likes=cast(Taste, guest.likes) if guest.likes else None,
        pet=_pet_id(guest, guests) if guest.pet else None,
    )


def _pet_id(friend: PresetGuest, guests: Sequence[PresetGuest]) -> int:
    ids = [
        guest_id
        for guest_id, guest in enumerate(guests, 1)
        if guest.species_id is not None and guest.name.casefold() == friend.pet.casefold()
    ]
    if len(ids) != 1:
        how_many = "more than one" if ids else "no"
        raise Invalid("bad_setup", f"The pet of {friend.name}: {how_many} animal is called {friend.pet}.")
    return ids[0]
