"""Who is at the festival: invitations, pets and goodbyes."""

from msgspec.structs import replace

from toadstool.rules import Dice, Invalid, Refusal
from toadstool_festival.engine.actions import Bond, Goodbye, Invite
from toadstool_festival.engine.facts import AnyFact, Arrived, Bonded, Departed, Parted, Result
from toadstool_festival.engine.setup import MAX_GUESTS, Setup, Species, Taste
from toadstool_festival.engine.state import Festival, Guest, new_guest, require_feature

TASTES: tuple[Taste, ...] = ("mushrooms", "berries", "both")


def invite(festival: Festival, action: Invite, dice: Dice) -> Result:
    setup = festival.setup
    _require_open_list(festival)
    if len(festival.guests) >= MAX_GUESTS:
        raise Refusal(
            "too_many_guests",
            f"A festival holds {MAX_GUESTS} guests at once. Say goodbye to a content guest first.",
        )
    species = _species(setup, action)
    companion = None if action.bond is None else _companion(festival, action.bond, animal=species is None)

    name = action.name or setup.names[dice.choose(len(setup.names))]
    likes = action.likes
    if setup.features.tastes and species is None and likes is None:
        likes = TASTES[dice.choose(len(TASTES))]
    guest = new_guest(setup, festival.next_id, name, species, likes)

    festival = replace(festival.with_guests(guest), next_id=guest.id + 1)
    arrival = Arrived(guest.id, name)
    if companion is None:
        return festival, [arrival]
    friend, pet = (companion, guest) if species else (guest, companion)
    return _bonded(festival, friend, pet), [arrival, Bonded(friend.id, pet.id)]


def bond(festival: Festival, action: Bond) -> Result:
    friend = _companion(festival, action.friend, animal=False)
    pet = _companion(festival, action.pet, animal=True)
    return _bonded(festival, friend, pet), [Bonded(friend.id, pet.id)]


def goodbye(festival: Festival, action: Goodbye) -> Result:
    _require_open_list(festival)
    guest = festival.guest(action.guest)
    if not guest.content:
        raise Refusal("guest_hungry", f"{guest.name} will not go home until content. Offer some food first.")

    guests = dict(festival.guests)
    del guests[guest.id]
    facts: list[AnyFact] = [Departed(guest.id)]
    if guest.bond is not None:
        guests[guest.bond] = replace(guests[guest.bond], bond=None)
        facts.append(Parted(guest.bond))
    tally = replace(festival.tally, goodbyes=festival.tally.goodbyes + 1)
    return replace(festival, guests=guests, tally=tally), facts


def _require_open_list(festival: Festival) -> None:
    if festival.forages_left is not None:
        raise Refusal("fixed_guests", "Nobody comes or goes in a challenge. Make these guests content.")


def _species(setup: Setup, action: Invite) -> Species | None:
    """The species that an invitation asks for, or None for a friend."""
    if action.likes is not None:
        require_feature(setup.features.tastes, "tastes")
    if action.species is None:
        return None
    require_feature(setup.features.animals, "animals")
    species = setup.species_called(action.species)
    if species is None:
        known = ", ".join(species.key for species in setup.species)
        raise Refusal("no_such_species", f"The species must be one of: {known}.")
    if action.likes is not None:
        raise Invalid("bad_action", "An animal has the taste of its species. Leave out `likes`.")
    return species


def _companion(festival: Festival, guest_id: int, *, animal: bool) -> Guest:
    """An animal, or else a friend, who is free to make a bond."""
    require_feature(festival.setup.features.pets, "pets")
    guest = festival.guest(guest_id)
    if (guest.species is not None) != animal:
        wanted = "an animal" if animal else "a friend"
        raise Refusal("bad_bond", f"A bond joins a friend and an animal. Pick {wanted}, not {guest.name}.")
    if guest.bond is not None:
        other = festival.guests[guest.bond].name
        raise Refusal("already_bonded", f"{guest.name} already has a bond with {other}. Pick someone else.")
    return guest


def _bonded(festival: Festival, friend: Guest, pet: Guest) -> Festival:
    return festival.with_guests(replace(friend, bond=pet.id), replace(pet, bond=friend.id))
