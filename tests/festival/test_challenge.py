import pytest

from benchmarks.challenge import PLAYERS, win_rate
from tests.festival.party import Party, grand, someone, spread
from toadstool_festival.engine.validation import read_setup
from toadstool_festival.variants.sandbox import Sandbox

MISS = {"food": "berry", "draws": [1]}


def challenge(*guests, table=None, forages=1):
    return Party(grand(*guests, table=table or spread(), forages=forages))


def test_the_guest_list_is_fixed_but_bonds_can_be_made():
    party = challenge(someone("Ann", 3), someone("Rex", species="fox"))
    party.refused("fixed_guests", "invite", name="Bo")
    party.refused("fixed_guests", "goodbye", guest=1)
    party.do("bond", friend=1, pet=2)
    assert party.each("bond") == [2, 1]


def test_every_forage_spends_the_budget():
    party = challenge(someone("Ann"), forages=2)
    party.do("forage", **MISS)
    assert party.view["forages"] == {"left": 1, "total": 2}
    party.do("forage", food="berry", draws=[0])
    assert "2 forages" in party.refused("no_forages", "forage")
    assert "forage" not in party.refused("table_empty", "feed", guest=1)


def test_it_is_won_when_the_last_guest_is_content_even_through_a_pet():
    party = challenge(someone("Ann", 2, pet=2), someone("Rex", 2, species="fox"), table=spread(1))
    assert party.do("feed", guest=1)[-1] == {"type": "ended", "outcome": "won"}
    assert party.view["status"] == "won"
    party.refused("game_over", "forage")


@pytest.mark.parametrize(
    ("guest", "table", "status"),
    [
        ({"likes": "both"}, spread(), "lost"),
        ({"likes": "berries"}, spread(mushrooms=5), "lost"),
        ({"likes": "mushrooms"}, spread(poisonous=5), "lost"),
        ({"species": "rabbit"}, spread(poisonous=5), "lost"),
        ({"species": "snail"}, spread(poisonous=1), "playing"),
        ({"likes": "berries"}, spread(berries=1), "playing"),
    ],
)
def test_after_the_last_forage_it_is_lost_once_nothing_can_raise_anyone(guest, table, status):
    party = challenge(someone("Ann", **guest), someone("Full", 3, likes="both"), table=table)
    party.do("forage", **MISS)
    assert party.view["status"] == status


def test_the_last_useful_meal_can_lose_it_and_the_outcome_outlasts_closing():
    party = challenge(someone("Ann"), table=spread(1))
    party.do("forage", **MISS)
    assert party.do("feed", guest=1)[-1] == {"type": "ended", "outcome": "lost"}
    party.do("close")
    assert (party.view["status"], party.view["outcome"]) == ("closed", "lost")


def test_the_shipped_challenge_rewards_planning(database):
    setup = read_setup(Sandbox().open({"preset": "challenge"}, staff=False).setup)
    planner, tastes_only, random = (win_rate(setup, player, games=600) for player in PLAYERS.values())
    assert 0.65 < planner < 0.76
    assert planner - tastes_only >= 0.15
    assert random < 0.10
