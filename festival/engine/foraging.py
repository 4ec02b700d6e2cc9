"""Looking for food: on the forest floor, under the three trees, or on the bush."""

from msgspec.structs import replace

from toadstool.rules import Dice, Invalid, Refusal
from toadstool_festival.engine.actions import Forage
from toadstool_festival.engine.facts import AnyFact, Found, Missed, Result, Searched
from toadstool_festival.engine.setup import TREES, Food, Setup
from toadstool_festival.engine.state import Festival, require_feature


def forage(festival: Festival, action: Forage, dice: Dice) -> Result:
    _check(festival, action)
    setup, tally = festival.setup, festival.tally
    facts: list[AnyFact] = []

    if action.food == "berry":
        lucky = setup.odds.berry.happens(dice)
    elif setup.features.trees:
        # The hiding place is drawn only now, so no earlier state could have leaked it.
        search = Searched(tree=action.tree or 0, hiding_place=dice.choose(TREES))
        facts.append(search)
        lucky = search.tree == search.hiding_place
    else:
        lucky = setup.odds.mushroom.happens(dice)

    tally = replace(tally, forages=tally.forages + 1, finds=tally.finds + lucky)
    if not lucky:
        return replace(festival, tally=tally), [*facts, Missed(action.food)]
    food = _inspect(setup, action.food, dice)
    return replace(festival, tally=tally, table=festival.table.plus(food, 1)), [*facts, Found(food)]


def _inspect(setup: Setup, food: Food, dice: Dice) -> Food:
    if food == "mushroom" and setup.features.poison and setup.odds.poison.happens(dice):
        return "poisonous"
    return food


def _check(festival: Festival, action: Forage) -> None:
    features = festival.setup.features
    if action.food == "berry":
        require_feature(features.berries, "berries")
    if action.tree is not None:
        require_feature(features.trees, "trees")
        if action.food == "berry":
            raise Invalid("bad_action", "Berries grow on the bush. Leave out the tree.")
    if festival.forages_left == 0:
        budget = festival.setup.forages
        raise Refusal("no_forages", f"The team's {budget} forages are used up. Serve what is on the table.")
