"""Whose win it is, and whether it was clean."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command
from django.db import connection

from tests.spilled.support import CLASSIC, CLASSIC_WIN, play, play_first_moves
from tests.support.bot import Bot, ok
from toadstool_games.rooms.models import Result, Sight
from toadstool_games.rooms.people import accounts, identity
from toadstool_games.spilled.models import AuthoredPuzzle

AUTHORED = {"authored": "classic", "mode": "free"}
LEAVE = {"type": "leave"}
HINT = {"type": "hint", "turn": 0, "level": 3}


@pytest.fixture
def classic_daily(database, calendar):
    AuthoredPuzzle.objects.update(daily_on=calendar(0))


def tally(bot):
    """Played, won and clean."""
    results = ok(bot.get("spilled/record"))["results"]
    return tuple(sum(row[column] for row in results) for column in ("played", "won", "clean"))


def standing(bot, room):
    return ok(bot.get(f"rooms/{room['id']}/standing"))


def fork(bot, room):
    return ok(bot.post(f"rooms/{room['id']}/forks", {"at": 0}))


def study(bot, room):
    ok(bot.get(f"spilled/rooms/{room['id']}/postmortem"))


def lost_by(bot):
    room = bot.create("spilled", AUTHORED)
    play_first_moves(bot, room)
    return room


def test_a_win_stays_with_those_who_were_seated_and_goes_to_nobody_later(ann, bob, guest, classic_daily):
    room, cat, gone = ann.create("spilled", {"daily": True, "mode": "free"}), guest(), guest()
    bob.join(room), gone.join(room), gone.play(room, LEAVE)
    play(ann, room, CLASSIC_WIN)
    cat.join(room)
    ann.play(room, {"type": "remove", "seat": 1})
    ann.play(room, LEAVE)

    for bot, won in [(ann, 1), (bob, 1), (cat, 0), (gone, 0)]:
        assert tally(bot) == (won, won, won)
        assert ok(bot.get("spilled/daily"))["streak"]["current"] == won
        assert standing(bot, room) == {
            "result": "won" if won else None,
            "practice": False,
            "clean": bool(won),
        }


def test_winning_a_fork_of_your_lost_daily_is_a_later_try(ann, bob, classic_daily):
    room = ok(ann.post("spilled/daily", {}))
    play_first_moves(ann, room)
    again = fork(ann, fork(ann, room))
    assert ok(ann.get("spilled/daily"))["mine"]["room"] == room["id"]
    play(ann, again, CLASSIC_WIN)

    today = ok(ann.get("spilled/daily"))
    assert (today["streak"]["current"], today["mine"]["room"]) == (1, again["id"])
    assert today["mine"]["summary"]["result"]["clean"] is False
    assert ok(ann.get("spilled/record"))["streak"]["current"] == 1
    assert tally(ann) == (1, 0, 0)
    assert ok(ann.post("spilled/daily", {}))["id"] == room["id"]

    # It was not yet Bob's daily when he forked it.
    play(bob, fork(bob, room), CLASSIC_WIN)
    ok(bob.post("spilled/daily", {}))
    assert ok(bob.get("spilled/daily"))["streak"]["current"] == 0


def test_a_fork_of_an_archived_daily_is_outside_the_streak_too(ann, classic_daily):
    room = ok(ann.post("spilled/daily", {"archive": True}))
    play(ann, fork(ann, room), CLASSIC_WIN)
    today = ok(ann.get("spilled/daily"))
    assert (today["mine"]["summary"]["status"], today["streak"]["current"]) == ("won", 0)


def test_a_retry_does_not_erase_the_loss(ann):
    room = lost_by(ann)
    study(ann, room)
    ann.play(room, {"type": "rewind", "turn": ann.state(room)["turn"], "day": 1})
    assert tally(ann) == (1, 0, 0)
    assert not standing(ann, room)["practice"]
    play(ann, room, CLASSIC_WIN)
    assert tally(ann) == (2, 1, 0)


def in_another_order(puzzle):
    first, second, *queue = puzzle["critters"]
    return {"critters": [second, first, *queue], "locations": puzzle["locations"][::-1]}


def try_a_move(bot, options):
    room = bot.create("spilled", options)
    play(bot, room, room["state"]["moves"][:1])


def join_a_fork(ann, bob, room):
    ann.join(fork(bob, room))


def study_from_a_seat(ann, bob, room):
    ann.join(lost := lost_by(bob))
    study(ann, lost)


HELPS = {
    "own fork": lambda ann, bob, room: fork(ann, room),
    "fork of another's room": lambda ann, bob, room: fork(ann, bob.create("spilled", AUTHORED)),
    "seat in another's fork": join_a_fork,
    "another's post-mortem": lambda ann, bob, room: study(ann, lost_by(bob)),
    "post-mortem from a late seat": study_from_a_seat,
    "hint in a second tab": lambda ann, bob, room: ann.play(ann.create("spilled", AUTHORED), HINT),
    "same file": lambda ann, bob, room: try_a_move(ann, {"puzzle": CLASSIC}),
    "shuffled file": lambda ann, bob, room: try_a_move(ann, {"puzzle": in_another_order(CLASSIC)}),
}


@pytest.mark.parametrize("seek_help", HELPS.values(), ids=HELPS)
def test_help_in_any_room_makes_it_practice_for_that_player_alone(ann, bob, guest, seek_help):
    room, cat = ann.create("spilled", AUTHORED), guest()
    cat.join(room)
    assert not standing(ann, room)["practice"]
    seek_help(ann, bob, room)
    assert standing(ann, room)["practice"]

    assert play(ann, room, CLASSIC_WIN)["result"]["clean"]
    assert (tally(ann), tally(cat)) == ((1, 1, 0), (1, 1, 1))
    assert standing(ann, room) == {"result": "won", "practice": True, "clean": False}


def test_nothing_that_comes_after_a_clean_win_spoils_it(ann, bob):
    room = ann.create("spilled", AUTHORED)
    ann.create("spilled", AUTHORED)  # a second tab in which nothing is played
    play(ann, room, CLASSIC_WIN)
    for seek_help in HELPS.values():
        seek_help(ann, bob, room)
    assert tally(ann) == (1, 1, 1)
    assert standing(ann, room) == {"result": "won", "practice": False, "clean": True}


def test_a_later_room_of_a_deal_is_practice_from_the_start(ann, bob):
    first, second, other = (ann.create("spilled", {"seed": seed}) for seed in ("one", "one", "two"))
    assert [standing(ann, room)["practice"] for room in (first, second, other)] == [False, True, False]
    listed = {room["id"]: room["practice"] for room in ok(ann.get("me/rooms"))["results"]}
    assert listed == {first["id"]: False, second["id"]: True, other["id"]: False}

    study(bob, lost_by(ann))
    assert standing(bob, bob.create("spilled", AUTHORED))["practice"]


@pytest.mark.parametrize("seek_help", HELPS.values(), ids=HELPS)
def test_logging_in_brings_a_guests_help_along(ann, bob, guest, seek_help):
    ok(ann.post("account", {"username": "ann", "password": "damp woodland floor"}))
    room, phone = ann.create("spilled", AUTHORED), guest()
    seek_help(phone, bob, room)
    play(ann, room, CLASSIC_WIN)
    accounts.log_in("ann", "damp woodland floor", identity.credential_for(phone.token))
    assert tally(ann) == (1, 1, 0)


@pytest.mark.parametrize("both_played", [True, False])
def test_two_seats_that_logging_in_merges_keep_one_win(ann, guest, both_played):
    ok(ann.post("account", {"username": "ann", "password": "damp woodland floor"}))
    phone = guest()
    room = phone.create("spilled", AUTHORED)
    if both_played:
        ann.join(room)
    play(phone, room, CLASSIC_WIN)
    ann.join(room)
    accounts.log_in("ann", "damp woodland floor", identity.credential_for(phone.token))
    assert tally(ann) == (1, 1, 1)
    assert [each["status"] for each in ok(ann.get("me/rooms"))["results"]] == ["won"]


def test_rebuilding_derives_the_same_record(ann, bob):
    room = ann.create("spilled", AUTHORED)
    bob.join(room), fork(ann, room), play(ann, room, CLASSIC_WIN), bob.play(room, LEAVE)
    Result.objects.all().delete(), Sight.objects.all().delete()
    for _ in range(2):
        call_command("rebuild")
        assert (tally(ann), tally(bob)) == ((1, 1, 0), (1, 1, 1))


def test_the_dailys_button_resumes_after_leaving_and_shares_the_personal_result(ann, classic_daily):
    room = ok(ann.post("spilled/daily", {"visibility": "private"}))
    play(ann, room, CLASSIC_WIN[:3])
    fork(ann, room)
    ann.play(room, LEAVE)
    assert not ok(ann.get("spilled/daily"))["mine"]["seated"]

    resumed = ok(ann.post("spilled/daily"))
    assert (resumed["id"], resumed["seat"], resumed["state"]["day"]) == (room["id"], 0, 4)
    play(ann, room, CLASSIC_WIN[3:])
    assert not ok(ann.get("spilled/daily"))["mine"]["summary"]["result"]["clean"]


def test_the_dailys_button_gives_tabs_that_press_at_once_one_room(ann):
    def press(_):
        try:
            return ok(Bot(token=ann.token).post("spilled/daily"))["id"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(press, range(4)))) == 1


@pytest.mark.parametrize("lost", [False, True])
def test_the_dailys_button_is_no_way_back_for_a_removed_player(ann, bob, classic_daily, lost):
    room = ann.create("spilled", {"daily": True, "mode": "free"}, "private")
    bob.join(room)
    if lost:
        play_first_moves(ann, room)
    ann.play(room, {"type": "remove", "seat": 1})
    own = ok(bob.post("spilled/daily"))
    assert own["id"] != room["id"]
    assert standing(bob, own)["practice"]
    assert ok(bob.post("spilled/daily"))["id"] == own["id"]
