"""A festival at one moment. Its size depends on the guests, never on the length of the log."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from toadstool.rules import Refusal
from toadstool_festival.engine.setup import CONTENT, Food, Satisfaction, Setup, Species, Spread, Taste

Outcome = Literal["won", "lost"]
Status = Literal["playing", "won", "lost", "closed"]


class Guest(Struct, frozen=True):
    """A friend, or an animal if it has a species."""

    id: int
    name: str
    satisfaction: Satisfaction
    species: str | None
    likes: Taste
    resistant: bool
    bond: int | None  # a friend's pet, or a pet's friend

    @property
    def content(self) -> bool:
        return self.satisfaction == CONTENT

    def enjoys(self, food: Food) -> bool:
        """A poisonous mushroom counts as a mushroom."""
        return self.likes in ("both", "berries" if food == "berry" else "mushrooms")

    def can_stomach(self, food: Food) -> bool:
        return food != "poisonous" or self.resistant

    def gains_from(self, food: Food) -> bool:
        return not self.content and self.enjoys(food) and self.can_stomach(food)


class Tally(Struct, frozen=True):
    """What the whole team has done so far."""

    forages: int
    finds: int
    meals: int
    goodbyes: int


class Festival(Struct, frozen=True):
    setup: Setup
    table: Spread
    guests: Mapping[int, Guest]  # by id, in order of arrival
    next_id: int  # ids are never reused
    tally: Tally = Tally(0, 0, 0, 0)
    outcome: Outcome | None = None
    closed: bool = False

    @property
    def status(self) -> Status:
        return "closed" if self.closed else self.outcome or "playing"

    @property
    def forages_left(self) -> int | None:
        """None unless this is a challenge."""
        return None if self.setup.forages is None else self.setup.forages - self.tally.forages

    def guest(self, guest_id: int) -> Guest:
        if guest_id not in self.guests:
            raise Refusal("no_such_guest", "That guest is not at the festival. Pick one who is here.")
        return self.guests[guest_id]

    def with_guests(self, *changed: Guest) -> "Festival":
        guests = dict(self.guests)
        for guest in changed:
            guests[guest.id] = guest
        return replace(self, guests=guests)


def require_feature(is_on: bool, name: str) -> None:
    if not is_on:
        raise Refusal("feature_off", f"This festival has no {name}. Start one with a preset that does.")


def new_guest(setup: Setup, guest_id: int, name: str, species: Species | None, likes: Taste | None) -> Guest:
    """A hungry guest with no bond. Where tastes are off, everyone likes everything."""
    if species is None:
        return Guest(guest_id, name, 0, None, likes or "both", False, None)
    taste = species.likes if setup.features.tastes else "both"
    return Guest(guest_id, name, 0, species.key, taste, species.resistant, None)


def lay_table(setup: Setup) -> Festival:
    friend_of = {entry.pet: guest_id for guest_id, entry in enumerate(setup.guests, 1) if entry.pet}
    guests = {}
    for guest_id, entry in enumerate(setup.guests, 1):
        species = setup.species_called(entry.species) if entry.species else None
        guest = new_guest(setup, guest_id, entry.name, species, entry.likes)
        bond = entry.pet or friend_of.get(guest_id)
        guests[guest_id] = replace(guest, satisfaction=entry.satisfaction, bond=bond)
    return Festival(setup, setup.table, guests, next_id=len(guests) + 1)
