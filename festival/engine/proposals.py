"""The legal moves, in words: every forage, and the meals that would do some good."""

from toadstool.rules import Proposal
from toadstool_festival.engine.actions import Feed, Forage
from toadstool_festival.engine.setup import Food
from toadstool_festival.engine.view import Scene

_TREES = ("oak", "pine", "maple")
_DISHES: dict[Food, str] = {"mushroom": "a mushroom", "berry": "a berry", "poisonous": "a poisonous mushroom"}


def proposals(scene: Scene) -> list[Proposal]:
    meals = [
        Proposal(f"Give {guest.name} {dish}", Feed(guest.id, food))
        for guest in scene.guests
        for food, dish in _DISHES.items()
        if scene.table.count(food) and guest.gains_from(food)
    ]
    return meals if scene.forages and not scene.forages.left else _forages(scene) + meals


def _forages(scene: Scene) -> list[Proposal]:
    features = scene.features
    trees = [Proposal(f"Look under the {name}", Forage(tree=tree)) for tree, name in enumerate(_TREES)]
    mushrooms = trees if features.trees else [Proposal("Forage for a mushroom", Forage())]
    return [*mushrooms, Proposal("Look for a berry", Forage("berry"))] if features.berries else mushrooms
