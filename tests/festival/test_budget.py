"""The admin's "cannot be won" rests on two bounds. No play under the real rules may beat either."""

from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.festival.party import Party, classic, grand, odds, only, someone, spread
from toadstool_festival.engine.budget import budget_problems, fewest_meals, most_food
from toadstool_festival.engine.setup import CONTENT

hunger = st.integers(0, CONTENT - 1)


@settings(max_examples=40)
@given(st.lists(hunger, min_size=1, max_size=2), st.lists(hunger, max_size=2), st.booleans())
def test_no_bonds_and_no_order_of_meals_win_with_fewer_meals(friends, animals, pets):
    guests = [someone("Ann", each) for each in friends]
    guests += [someone("Rex", each, species="boar") for each in animals]
    features = only("animals", *["pets"] * pets)
    setup = grand(*guests, features=features, table=spread(12), forages=1)
    ids = range(1, len(guests) + 1)

    def meals(order):
        party = Party(setup)
        for friend in order:
            for pet in order:
                party.when({"type": "bond", "friend": friend, "pet": pet})  # most are refused
        for guest in order:
            while not party.state.guest(guest).content:
                party.do("feed", guest=guest)
        assert party.state.status == "won"
        return party.state.tally.meals

    assert fewest_meals(Party(setup).state.setup) <= min(map(meals, permutations(ids)))


@settings(max_examples=40)
@given(st.lists(hunger, min_size=1, max_size=3), st.integers(0, 4), st.integers(1, 5))
def test_without_pets_a_challenge_is_refused_just_when_perfect_luck_loses_it(friends, mushrooms, forages):
    guests = [someone("Ann", each) for each in friends]
    party = Party(classic(*guests, table=spread(mushrooms), odds=odds(mushroom=(1, 1)), forages=forages))
    setup = party.state.setup
    for _ in range(forages):
        party.do("forage", [0])
    assert party.state.table.mushrooms == most_food(setup)
    for guest in range(1, len(guests) + 1):
        while party.state.status == "playing" and not party.state.guest(guest).content:
            party.do("feed", guest=guest)
    assert (party.state.status != "won") == any(budget_problems(setup))
