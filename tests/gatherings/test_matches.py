"""Rounds of games that say how many play."""

from itertools import product

import pytest

from tests.support.bot import ok, refusal
from tests.third_game.matches import RaceGame
from toadstool_games.gatherings.history import seating

pytestmark = pytest.mark.usefixtures("matches")


def states(friday):
    return [friday.host.state(table["room"]) for table in friday.view()["tables"]]


def test_tables_begin_by_themselves_and_are_scored_by_rank(party):
    friday = party("Ann", "Bo")
    ann, bo = friday.players
    assert refusal(friday.post("rounds", {"game": "race"})) == (400, "bad_table_size")
    friday.start("race", 2, options={"goal": 7})
    room = friday.room(ann)
    bo.play(room, {"type": "roll"})
    while ann.play(room, {"type": "roll"})["state"]["status"] == "playing":
        pass
    assert friday.points() == {"Ann": 1000, "Bo": 0}
    friday.audited()


@pytest.mark.parametrize("size", [2, 4])
def test_a_bot_makes_up_only_the_numbers_that_a_game_needs_and_keeps_its_seat(party, size):
    friday = party("Ann")
    friday.start("race", size)
    friday.let_in("Bo")
    seen = [(state["seats"], state["waiting_room"], state["status"]) for state in states(friday)]
    assert seen == [([0, 1], None, "playing")] * 2


def test_with_no_bots_nobody_sits_alone(party, monkeypatch):
    monkeypatch.setattr(RaceGame, "random_bots", False, raising=False)
    friday = party("Ann")
    assert refusal(friday.post("rounds", {"game": "race", "table_size": 2})) == (409, "too_few_players")
    for name in ("Bo", "Cy"):
        friday.admit(name)
    friday.start("race", 2)
    late = friday.member(friday.admit("Di"))
    assert refusal(friday.post(f"members/{late}/admit")) == (409, "no_table")
    assert [state["seats"] for state in states(friday)] == [[0, 1, 2]]
    friday.end()
    friday.audited()


def test_a_table_seats_more_than_eight_and_plays_on_without_a_leaver(party):
    friday = party(*"ABCDEFGHI")
    friday.start("highest", 16)
    ok(friday.post("leave", by=friday.players[0]))
    assert [(len(state["seats"]), state["status"]) for state in states(friday)] == [(8, "playing")]


def test_no_table_is_too_small_or_too_large():
    for count, least, size, most in product(range(1, 20), *[range(1, 7)] * 3):
        if least <= size <= most:
            tables = seating.playable(seating.spread(range(count), size), least, most)
            seated = [member for table in tables for member in table]
            assert all(least <= len(table) <= most for table in tables)
            assert len(set(seated)) == len(seated) == min(count, count // least * most)
