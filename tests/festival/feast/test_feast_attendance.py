"""Coming, going and being slow: nobody stalls the rest, and nobody reads two hands."""

from tests.festival.feast.support import (
    BRAMBLE,
    HAZEL,
    OAK,
    PINE,
    REST,
    call_time,
    choose,
    feast,
    forage,
    play,
    serve,
    setup_of,
    told,
)
from toadstool.testing import given
from toadstool_festival.feast.rules import FEAST

LEAVE, JOIN, RESUME = {"type": "leave"}, {"type": "join"}, {"type": "resume"}


def away(room):
    return [place["away"] for place in room.view["places"]]


def miss_a_round(room, seconds=60):
    choose(room, REST).then()
    room.sleep(seconds)
    call_time(room).then()


def test_nobody_reads_a_clue_and_no_clock_runs_until_every_place_is_taken():
    room = given(FEAST, setup_of(clock=20))
    assert (room.view_of(0)["clues"], room.view["due_at"]) == ([], None)
    choose(room, REST).then_refused("waiting")
    room.sleep(500)
    room.when(JOIN, seat=1).then({"type": "took_place", "place": 1}, begun=True, due_at=room.now + 20_000)
    assert len(room.view_of(0)["clues"]) == 3
    room.when(JOIN, seat=2).then_refused("room_full")


def test_after_a_minute_those_who_have_chosen_can_have_a_bot_choose_for_the_rest():
    room = feast()
    choose(room, forage(OAK)).then()
    room.sleep(59.5)
    assert "1 s left" in call_time(room).then_refused("too_early")
    room.sleep(0.5)
    call_time(room, seat=1).then_refused("choose_first")
    call_time(room, answer=[REST]).then_refused("bad_answer")
    call_time(room, answer=[REST, serve(HAZEL)]).then_refused("cannot_serve")

    facts = call_time(room, answer=[forage(PINE), forage(BRAMBLE)]).then(round=2)
    assert told(facts, "round_played", "stand_ins") == [([1],)]
    assert told(facts, "foraged", "place", "spot") == [(0, OAK), (1, BRAMBLE)]
    room.when({"type": "call_time", "round": 1}).then_refused("stale")


def test_a_player_who_is_away_is_not_waited_for_until_they_are_back():
    room = feast()
    room.when(RESUME, seat=1).then_refused("not_away")
    miss_a_round(room)
    miss_a_round(room, seconds=0)
    assert away(room) == [False, True]

    room.sleep(100)
    room.when(RESUME, seat=1).then({"type": "resumed", "place": 1}, due_at=room.now + 60_000)
    assert away(room) == [False, False]


def test_choosing_or_pinning_also_brings_a_player_back():
    room = feast()
    for action in ({"type": "pin_clue", "clue": 0}, {"type": "choose", "round": 3} | REST):
        miss_a_round(room)
        room.when(action, seat=1).then()
        assert away(room) == [False, False]


def test_a_clock_runs_out_on_everybody_but_a_deserted_feast_waits():
    room = feast(clock=15)
    for are_away in (False, True):
        room.sleep(14)
        call_time(room).then_refused("too_early")
        room.sleep(1)
        assert told(call_time(room).then(), "round_played", "stand_ins") == [([0, 1],)]
        assert away(room) == [are_away] * 2
    room.sleep(1000)
    call_time(room).then_refused("choose_first")
    miss_a_round(room, seconds=0)


def test_a_bot_plays_a_place_that_was_left_without_any_wait():
    room = feast()
    choose(room, forage(PINE), seat=1).then()
    room.when(LEAVE, seat=1).then(chosen=[])
    choose(room, REST).then(round=1)
    assert told(call_time(room, answer=[REST, forage(OAK)]).then(), "foraged", "place", "spot") == [(1, OAK)]


def test_a_pinned_choice_stands_though_its_player_leaves():
    room = feast()
    choose(room, forage(OAK), seat=1).then()
    room.when({"type": "pin_choice", "round": 1}, seat=1).then()
    room.when(LEAVE, seat=1).then()
    assert told(choose(room, REST).then(round=2), "foraged", "place", "spot") == [(1, OAK)]


def test_a_newcomer_inherits_a_place_and_nobody_gets_a_second():
    room = feast(3)
    play(room, REST, forage(OAK))
    clues = room.view_of(1)["clues"]
    for seat in (1, 2):
        room.when(LEAVE, seat=seat).then(clues=[])
    room.when(JOIN, seat=3).then(place=1, clues=clues)
    assert room.view["places"][1]["basket"] == {"spot": OAK, "count": 3}
    room.when(JOIN, seat=1).then_refused("place_taken")
    room.when(JOIN, seat=2).then(place=2)


def test_coming_and_going_buys_time_only_once_a_round():
    room = feast()
    deadlines = set()
    for _ in range(2):
        room.sleep(50)
        room.when(LEAVE, seat=1).then()
        room.join(1)
        deadlines.add(room.view["due_at"])
    assert deadlines == {room.now + 10_000}


def test_a_new_host_moves_nobodys_place_and_can_end_an_abandoned_feast():
    room = feast(3)
    choose(room, forage(OAK), seat=1).then()
    choose(room, forage(PINE), seat=2).then()
    before = room.state
    room.sleep(60)
    room.when({"type": "take_host"}, seat=2).then(seats=[2, 1, 0], host=2, place=2, chosen=[1, 2])
    assert room.state == before

    facts = call_time(room, seat=2, answer=[forage(BRAMBLE), REST, REST]).then()
    assert told(facts, "foraged", "place", "spot") == [(1, OAK), (2, PINE), (0, BRAMBLE)]
    room.when({"type": "close"}, seat=2).then(status="closed", revealed=True)
