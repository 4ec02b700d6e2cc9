"""What a crowd may vote for, in words: every forage, and the meals that would do some good."""

from toadstool.rules import Proposal
from toadstool_festival.engine.actions import Feed, Forage
from toadstool_festival.engine.setup import Food
from toadstool_festival.engine.state import Festival

_TREES = ("oak", "pine", "maple")
_DISHES: dict[Food, str] = {"mushroom": "a mushroom", "berry": "a berry", "poisonous": "a poisonous mushroom"}


def proposals(festival: Festival) -> list[Proposal]:
    meals = [
        Proposal(f"Give {guest.name} {dish}", Feed(guest.id, food))
        for guest in festival.guests.values()
        for food, dish in _DISHES.items()
        if festival.table.count(food) and guest.gains_from(food)
    ]
    return meals if festival.forages_left == 0 else _forages(festival) + meals


def _forages(festival: Festival) -> list[Proposal]:
    features = festival.setup.features
    trees = [Proposal(f"Look under the {name}", Forage(tree=tree)) for tree, name in enumerate(_TREES)]
    mushrooms = trees if features.trees else [Proposal("Forage for a mushroom", Forage())]
    return [*mushrooms, Proposal("Look for a berry", Forage("berry"))] if features.berries else mushrooms
