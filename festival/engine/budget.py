"""Whether a challenge's budget could feed its guests, given perfect luck.

These are bounds, as trying every order of meals takes too long. A property test holds them to the rules.
"""

from collections.abc import Iterator

from toadstool_festival.engine.setup import CONTENT, Setup


def budget_problems(setup: Setup) -> Iterator[str]:
    """A challenge that perfect luck cannot win is legal, but nobody means to make one."""
    if setup.forages is not None and (needed := fewest_meals(setup)) > (most := most_food(setup)):
        yield (
            f"This challenge cannot be won: the guests need at least {needed} meals, "
            f"and the table and forages give at most {most}."
        )


def fewest_meals(setup: Setup) -> int:
    """A meal pleases one guest, or two if they are a friend and a pet."""
    wanted = sum(CONTENT - guest.satisfaction for guest in setup.guests)
    animals = sum(guest.species is not None for guest in setup.guests)
    bonds = min(animals, len(setup.guests) - animals) if setup.features.pets else 0
    return wanted - min(bonds * CONTENT, wanted // 2)


def most_food(setup: Setup) -> int:
    return (setup.forages or 0) + setup.table.mushrooms + setup.table.berries + setup.table.poisonous
