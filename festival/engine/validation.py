"""What makes a setup playable. The admin and the audit of a stranger's log share these checks."""

from collections.abc import Iterator

from toadstool.rules import Invalid, JsonObject, clean_text, read
from toadstool_festival.engine.setup import CONTENT, MAX_STARTING_FOOD, Setup, StartingGuest


def read_setup(raw: JsonObject) -> Setup:
    setup = read(raw, Setup, "festival setup", "bad_setup")
    for problem in problems(setup):
        raise Invalid("bad_setup", problem)
    return setup


def problems(setup: Setup) -> Iterator[str]:
    """One sentence for each thing that is wrong."""
    yield from _text_problems(setup)
    yield from _feature_problems(setup)
    yield from _number_problems(setup)
    for guest in setup.guests:
        yield from _guest_problems(setup, guest)
    if len({species.key for species in setup.species}) < len(setup.species):
        yield "Two species have the same key."
    if setup.forages is None and not setup.names:
        yield "The pool of random names is empty."
    if setup.forages is not None and all(guest.satisfaction == CONTENT for guest in setup.guests):
        yield "A challenge needs at least one guest who is not yet content."


def _text_problems(setup: Setup) -> Iterator[str]:
    guests = (guest.name for guest in setup.guests)
    species = (species.name for species in setup.species)
    for name in (setup.title, *setup.names, *guests, *species):
        try:
            if not name or clean_text(name) != name:
                yield "A name cannot be blank, or start or end with a space."
        except Invalid as refusal:
            yield refusal.detail


def _feature_problems(setup: Setup) -> Iterator[str]:
    features = setup.features
    if features.tastes and not features.berries:
        yield "Tastes need berries: otherwise some guests could never be pleased."
    if features.pets and not features.animals:
        yield "Pets need animals."
    if features.animals and not setup.species:
        yield "Animals need at least one species."
    if setup.table.berries and not features.berries:
        yield "The table cannot start with berries while berries are off."
    if setup.table.poisonous and not features.poison:
        yield "The table cannot start with poisonous mushrooms while poison is off."


def _number_problems(setup: Setup) -> Iterator[str]:
    odds, table = setup.odds, setup.table
    for name, chance in (("mushroom", odds.mushroom), ("berry", odds.berry), ("poison", odds.poison)):
        if chance.times > chance.out_of:
            yield f"The {name} odds cannot be better than certain: {chance.times} in {chance.out_of}."
    if max(table.mushrooms, table.berries, table.poisonous) > MAX_STARTING_FOOD:
        yield f"The table can start with at most {MAX_STARTING_FOOD} of each food."


def _guest_problems(setup: Setup, guest: StartingGuest) -> Iterator[str]:
    if guest.likes is not None and not setup.features.tastes:
        yield f"{guest.name} has a taste, but tastes are off."
    if guest.pet is not None:
        yield from _pet_problems(setup, guest, guest.pet)
    if guest.species is None:
        return
    if not setup.features.animals:
        yield f"{guest.name} is an animal, but animals are off."
    elif setup.species_called(guest.species) is None:
        yield f"{guest.name} is of an unknown species, {guest.species}."
    if guest.likes is not None:
        yield f"{guest.name} is an animal, and so has the taste of its species."


def _pet_problems(setup: Setup, guest: StartingGuest, pet: int) -> Iterator[str]:
    if not setup.features.pets:
        yield f"{guest.name} has a pet, but pets are off."
    elif guest.species is not None:
        yield f"{guest.name} is an animal, and only a friend can have a pet."
    elif not 1 <= pet <= len(setup.guests) or setup.guests[pet - 1].species is None:
        yield f"The pet of {guest.name} must be an animal on the guest list."
    elif sum(other.pet == pet for other in setup.guests) > 1:
        yield f"{setup.guests[pet - 1].name} can be the pet of only one friend."
