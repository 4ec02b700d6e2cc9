"""Play the Challenge preset with three kinds of player, through the real engine, and print their win rates.

python -m benchmarks.challenge [--games 10000] [--forages 11 12 13] [--preset challenge]

It reads the preset from the data directory, so it can also tune one that was made in the admin.
"""

import argparse
import math
import os
import random
from collections.abc import Callable

import django
from msgspec.structs import replace

from toadstool.kernel.chance import Dice
from toadstool.kernel.rules import Context
from toadstool.kernel.seats import Seats
from toadstool_festival.engine.actions import Bond, Feed, Forage
from toadstool_festival.engine.rules import FOODS, RULES
from toadstool_festival.engine.setup import CONTENT, TREES, Food, Setup
from toadstool_festival.engine.state import Festival, Guest, lay_table
from toadstool_festival.engine.validation import read_setup

Move = Forage | Feed | Bond
Player = Callable[[Festival, random.Random], Move]

SERVING_ORDER = {"poisonous": 2, "berry": 1, "mushroom": 0}


def random_player(festival: Festival, rng: random.Random) -> Move:
    """Any forage or feed that the rules allow."""
    forages = [Forage("berry")] if festival.setup.features.berries else []
    forages += [Forage(tree=tree) for tree in range(TREES)] if festival.setup.features.trees else [Forage()]
    meals = [Feed(guest.id, food) for guest, food in _offers(festival) if guest.can_stomach(food)]
    return rng.choice([*forages, *meals] if festival.forages_left else meals)


def taste_player(festival: Festival, rng: random.Random) -> Move:
    """Serves only what is liked and seeks what someone hungry likes, with no plan."""
    meals = [Feed(guest.id, food) for guest, food in _offers(festival) if guest.gains_from(food)]
    if meals:
        return rng.choice(meals)
    guest = rng.choice(_hungry(festival))
    return rng.choice([forage for forage in _forages(festival) if guest.enjoys(forage.food)])


def planner(festival: Festival, rng: random.Random) -> Move:
    """Makes bonds, holds food back until it knows who needs it, uses poison and seeks the likelier food."""
    if bond := _free_bond(festival):
        return bond
    imagined, meals = festival, []
    while meal := _best_meal(imagined):
        meals.append(meal)
        imagined = RULES.step(replace(imagined, outcome=None), meal, _NO_DICE)[0]
    if imagined.outcome == "won" or not festival.forages_left:
        return meals[0]
    return _best_forage(imagined)


def _best_meal(festival: Festival) -> Feed | None:
    def worth(offer: tuple[Guest, Food]) -> tuple[int, int, int]:
        guest, food = offer
        # Food that nobody else needs goes first, to whoever has the fewest other ways to gain.
        return SERVING_ORDER[food], -_ways_to_gain(festival, guest), -guest.satisfaction

    offers = [(guest, food) for guest, food in _offers(festival) if guest.gains_from(food)]
    if not offers:
        return None
    guest, food = max(offers, key=worth)
    return Feed(guest.id, food)


def _best_forage(festival: Festival) -> Forage:
    """Seek mushrooms for those whom nothing else can please; otherwise berries, which are easier to find."""
    for guest in _hungry(festival):
        if not any(eater.enjoys("berry") for eater in _circle(festival, guest)):
            return Forage()
    return _forages(festival)[-1]


def _circle(festival: Festival, guest: Guest) -> list[Guest]:
    """The guests whose meals would raise this one."""
    companions = [festival.guests[guest.bond]] if guest.bond else []
    return [eater for eater in (guest, *companions) if eater.satisfaction < CONTENT]


def _ways_to_gain(festival: Festival, guest: Guest) -> int:
    circle = _circle(festival, guest)
    return sum(any(eater.enjoys(food) for eater in circle) for food in ("mushroom", "berry"))


def _free_bond(festival: Festival) -> Bond | None:
    free = [guest for guest in _hungry(festival) if guest.bond is None and festival.setup.features.pets]
    friends = [guest for guest in free if guest.species is None]
    animals = [guest for guest in free if guest.species is not None]
    return Bond(friends[0].id, animals[0].id) if friends and animals else None


def _hungry(festival: Festival) -> list[Guest]:
    return [guest for guest in festival.guests.values() if not guest.content]


def _offers(festival: Festival) -> list[tuple[Guest, Food]]:
    return [(guest, food) for guest in _hungry(festival) for food in FOODS if festival.table.count(food)]


def _forages(festival: Festival) -> list[Forage]:
    return [Forage(), Forage("berry")] if festival.setup.features.berries else [Forage()]


PLAYERS: dict[str, Player] = {"planner": planner, "tastes only": taste_player, "random": random_player}
_NO_DICE = Context(0, 0, Seats(), Dice.recorded([]))


def win_rate(setup: Setup, player: Player, games: int) -> float:
    """Game n has the same secret whoever plays it, so a run is repeatable."""
    wins = 0
    for number in range(games):
        festival, rng = lay_table(setup), random.Random(number)
        context = Context(0, 0, Seats(), Dice.from_secret(b"challenge %d" % number))
        while festival.outcome is None:
            festival = RULES.step(festival, player(festival, rng), context)[0]
        wins += festival.outcome == "won"
    return wins / games


def load_preset(key: str) -> Setup:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "toadstool_config.settings")
    django.setup()
    from toadstool_games.rooms import registry
    from toadstool_games.rooms.system import startup

    startup.prepare()
    return read_setup(registry.variants("festival")[0].open({"preset": key}, staff=True).setup)


def main() -> None:
    parser = argparse.ArgumentParser(description="Win rates of three kinds of player in a challenge.")
    parser.add_argument("--preset", default="challenge")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--forages", type=int, nargs="+", help="budgets to try instead of the preset's")
    options = parser.parse_args()
    setup = load_preset(options.preset)
    if setup.forages is None:
        parser.error(f"{setup.title} has no forage budget, so it cannot be won or lost.")

    margin = 1.96 * math.sqrt(0.25 / options.games)
    print(f"{setup.title}: {options.games:,} games each, within {margin:.1%} at 95% confidence")
    print("forages", *(f"{name:>12}" for name in PLAYERS))
    for budget in options.forages or [setup.forages]:
        trial = replace(setup, forages=budget)
        rates = (win_rate(trial, player, options.games) for player in PLAYERS.values())
        print(f"{budget:>7}", *(f"{rate:>12.1%}" for rate in rates), flush=True)


if __name__ == "__main__":
    main()
