"""Serving food: tastes, poison, and the pleasure that a friend and a pet share."""

from msgspec.structs import replace

from toadstool.rules import Refusal
from toadstool_festival.engine.actions import Feed
from toadstool_festival.engine.facts import AnyFact, Ate, Cheered, Result
from toadstool_festival.engine.setup import Food
from toadstool_festival.engine.state import Festival, Guest, require_feature

PLURALS = {"mushroom": "mushrooms", "berry": "berries", "poisonous": "poisonous mushrooms"}


def feed(festival: Festival, action: Feed) -> Result:
    guest, food = festival.guest(action.guest), action.food
    _check(festival, guest, food)

    liked = guest.enjoys(food)
    satisfaction = guest.satisfaction + 1 if liked else max(guest.satisfaction - 1, 0)
    changed = [replace(guest, satisfaction=satisfaction)]
    facts: list[AnyFact] = [Ate(guest.id, food, liked, satisfaction)]

    if liked and guest.bond is not None and not (companion := festival.guests[guest.bond]).content:
        changed.append(replace(companion, satisfaction=companion.satisfaction + 1))
        facts.append(Cheered(companion.id, guest.id, companion.satisfaction + 1))

    tally = replace(festival.tally, meals=festival.tally.meals + 1)
    return replace(festival.with_guests(*changed), table=festival.table.plus(food, -1), tally=tally), facts


def _check(festival: Festival, guest: Guest, food: Food) -> None:
    features = festival.setup.features
    if food != "mushroom":
        require_feature(features.berries if food == "berry" else features.poison, PLURALS[food])
    if guest.content:
        raise Refusal("guest_content", f"{guest.name} is content and will eat no more. Feed someone else.")
    if festival.table.count(food) == 0:
        advice = "Offer something else." if festival.forages_left == 0 else "Time to go and forage!"
        raise Refusal("table_empty", f"There are no {PLURALS[food]} on the table. {advice}")
    if not guest.can_stomach(food):
        raise Refusal(
            "poisonous",
            f"That mushroom is poisonous, and would make {guest.name} ill. "
            "Keep it for an animal that resists poison.",
        )
