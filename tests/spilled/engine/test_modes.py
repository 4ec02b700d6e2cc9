"""Playing together: the four modes, taking over, and seats that come and go."""

import pytest

from tests.spilled.engine.support import CLASSIC_DEAL, CLASSIC_WIN, Room, deal_of, refused
from toadstool.rules import to_json
from toadstool.testing import check_random_games
from toadstool.testing.room import START
from toadstool_games.spilled.engine.rules import RULES
from toadstool_games.spilled.engine.setup import Setup

MODES = ["turns", "split", "vote", "free"]


def awaited(room):
    return room.view["awaiting"]["task"], room.view["awaiting"]["seats"]


@pytest.mark.parametrize("mode", MODES)
def test_alone_every_mode_is_solo_play(mode):
    room = Room(mode)
    room.play_line(CLASSIC_WIN)
    assert (room.view["status"], room.view["turn"], room.view["awaiting"]) == ("won", 7, None)


@pytest.mark.parametrize("players", [2, 3, 8])
@pytest.mark.parametrize("mode", MODES)
def test_bots_that_know_only_play_can_win(mode, players):
    room = Room(mode, players)
    for day, move in enumerate(CLASSIC_WIN):
        for seat in range(day, day + players):
            if room.view["turn"] == day:
                room.play(seat % players, *move)
    assert room.view["status"] == "won"


def test_in_free_any_seat_moves_and_the_slower_one_is_stale():
    room = Room("free", 2)
    room.play(1, 0, 0)
    with refused("stale"):
        room.act(0, "play", turn=0, critter=1, area=1)
    room.play(1, 0, 1)
    assert room.view["day"] == 3


def test_turns_rotate_and_a_newcomer_gets_the_next_one():
    room = Room("turns")
    room.play(0, 0, 0)
    room.join(1)
    with refused("not_your_turn", "60 s"):
        room.play(0, 0, 1)
    room.play(1, 0, 1)
    assert awaited(room) == ("move", [0])


def test_after_a_minute_anyone_may_take_over_and_the_absent_player_keeps_the_seat():
    room = Room("turns", 3)
    assert room.view["awaiting"]["takeover_at"] == START + 60_000
    room.sleep(59.999)
    with refused("not_your_turn", " 1 s"):
        room.play(2, 0, 0)
    room.sleep(0.001)
    assert room.play(2, 0, 0)[0] == {"type": "took_over", "seats": [0]}
    assert (awaited(room), room.view["seats"]) == (("move", [1]), [0, 1, 2])


def test_the_first_guest_starts_the_clock():
    room = Room("turns")
    room.sleep(600)
    room.join(1)
    assert room.view["awaiting"]["takeover_at"] == room.now + 60_000


@pytest.mark.parametrize("mode", ["turns", "split", "vote"])
def test_nothing_that_a_staller_does_holds_the_clock_back_twice(mode):
    room = Room(mode, 3)
    for _ in range(5):
        room.sleep(30)
        room.act(0, "suggest", critter=0)
        room.act(0, "leave")
        room.join(0)
    assert (room.view["turn"], room.view["awaiting"]["takeover_at"]) == (0, START + 60_000)


def test_when_the_awaited_player_leaves_the_next_gets_a_full_minute():
    room = Room("turns", 3)
    room.play(0, 0, 0)
    room.sleep(50)
    room.act(1, "leave")
    assert (awaited(room), room.view["awaiting"]["takeover_at"]) == (("move", [2]), room.now + 60_000)


def test_a_table_that_everyone_left_can_be_taken_up_again():
    room = Room("vote")
    room.act(0, "leave")
    assert room.view["awaiting"] is None
    room.join(1)
    room.play(1, 0, 0)
    assert room.view["day"] == 2


def test_split_takes_the_critter_from_one_seat_and_the_area_from_the_next():
    room = Room("split", 3)
    with refused("not_your_turn", "pick the critter"):
        room.play(1, 0, 0)
    room.play(0, 1, 0)
    assert (room.view["turn"], room.view["pick"], awaited(room)) == (0, 1, ("place", [1]))
    with refused("already_picked"):
        room.act(0, "pick", critter=0)
    with refused("not_your_turn", "choose the area"):
        room.play(0, 1, 0)
    room.play(1, 0, 2)
    assert (room.view["line"], room.view["pick"], awaited(room)) == ([[1, 2]], None, ("pick", [1]))


def test_each_half_of_a_split_has_its_own_minute():
    room = Room("split", 3)
    room.sleep(60)
    room.act(2, "pick", critter=1)
    assert (room.view["picked_by"], awaited(room)) == (2, ("place", [1]))
    with refused("not_your_turn"):
        room.play(2, 1, 0)
    room.sleep(60)
    assert room.play(2, 1, 0)[0] == {"type": "took_over", "seats": [1]}


@pytest.mark.parametrize(("leaver", "placer"), [(0, 1), (1, 2), (2, 1)])
def test_a_pick_outlasts_anyone_who_leaves(leaver, placer):
    room = Room("split", 3)
    room.act(0, "pick", critter=1)
    room.act(leaver, "leave")
    assert (room.view["pick"], awaited(room)) == (1, ("place", [placer]))


def test_the_last_player_at_a_split_table_makes_the_whole_move():
    room = Room("split", 2)
    room.act(0, "pick", critter=1)
    room.act(1, "leave")
    assert room.view["pick"] is None
    room.play(0, 0, 0)
    assert room.view["line"] == [[0, 0]]


def test_a_vote_can_change_and_runs_on_more_than_half():
    room = Room("vote", 4)
    room.play(0, 0, 0)
    room.play(1, 1, 1)
    room.play(2, 1, 1)
    assert (room.view["turn"], awaited(room)) == (0, ("vote", [3]))
    assert room.play(0, 1, 1)[1] == {"type": "decided", "votes": 3}
    assert (room.view["line"], room.view["votes"]) == ([[1, 1]], [])


def test_the_tie_breaker_rotates():
    room = Room("vote", 2)
    for _ in range(2):
        room.play(0, 0, 0)
        facts = room.play(1, 1, 1)
    assert facts[1] == {"type": "decided", "votes": 1, "tie_breaker": 1}
    assert room.view["line"] == [[0, 0], [1, 1]]


def test_a_tie_breaker_who_backed_neither_side_passes_the_choice_on():
    room = Room("vote", 5)
    for seat, area in [(0, 0), (4, 1), (3, 1), (2, 2), (1, 2)]:
        room.play(seat, 0, area)
    assert room.view["line"] == [[0, 2]]


def test_a_vote_can_be_closed_after_a_minute():
    room = Room("vote", 3)
    with refused("no_votes"):
        room.act(1, "close_vote")
    room.play(1, 1, 2)
    with refused("too_early"):
        room.act(1, "close_vote")
    room.sleep(60)
    assert room.act(1, "close_vote")[0] == {"type": "took_over", "seats": [0, 2]}
    assert room.view["line"] == [[1, 2]]


def test_a_leaver_takes_their_vote_along_and_may_settle_the_rest():
    room = Room("vote", 4)
    room.play(3, 0, 0)
    room.act(3, "leave")
    assert room.view["votes"] == []
    room.play(0, 1, 1)
    room.play(1, 0, 2)
    assert room.act(0, "remove", seat=2)[0]["type"] == "decided"
    assert room.view["line"] == [[1, 1]]


@pytest.mark.parametrize("mode", MODES)
def test_waiting_is_never_put_to_a_vote_or_split(mode):
    room = Room(mode, deal=deal_of("frog", "peak peak peak"))
    room.play_line([(0, 0), (0, 1), (0, 2)])
    room.join(1)
    room.act(1, "wait")
    assert room.view["line"][-1] == "wait"


@pytest.mark.parametrize("action", [{"type": "pick", "critter": 0}, {"type": "close_vote"}])
def test_an_action_of_another_mode_is_refused(action):
    with refused("wrong_mode"):
        Room("turns", 2).act(0, **action)


def test_suggestions_are_one_a_seat_and_lapse_with_the_day():
    room = Room("turns", 2)
    room.act(1, "suggest", critter=0)
    room.act(1, "suggest", critter=1, area=2)
    assert (room.view["turn"], room.view["suggestions"]) == (0, [{"seat": 1, "critter": 1, "area": 2}])
    room.act(1, "suggest")
    assert room.view["suggestions"] == []
    room.act(1, "suggest", area=0)
    room.play(0, 0, 0)
    assert room.view["suggestions"] == []


@pytest.mark.parametrize("mode", ["turns", "split", "vote", "free"])
def test_any_mode_is_pure_and_replays_whatever_its_players_try(mode):
    setup = to_json(Setup(CLASSIC_DEAL, mode))
    check_random_games(RULES, setup, games=3)
    # Without the legal moves, games last long enough to meet every other action.
    rooms = check_random_games(RULES, setup, moves=lambda view, seat: [], games=6, tries=150, must_end=False)
    assert {"play", "suggest", "rewind"} <= {event.action["type"] for room in rooms for event in room.events}
