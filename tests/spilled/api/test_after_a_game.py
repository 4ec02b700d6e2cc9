"""Hints, previews, post-mortems, forks, the next room and the record."""

import pytest

from tests.spilled.support import CLASSIC, CLASSIC_WIN, dealt, play, play_first_moves, win_with_hints
from tests.support.bot import ok, refusal
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.system import pool
from toadstool_games.spilled.models import Pack


@pytest.fixture
def room(ann):
    return ann.create("spilled", {"authored": "classic"})


def test_following_hints_wins_and_shows_in_the_result(ann, room):
    state = win_with_hints(ann, room)
    assert state["result"]["hints"] == len(state["line"])
    assert not state["result"]["clean"]
    assert ok(ann.get(f"rooms/{room['id']}/audit"))["sound"]


def test_a_client_cannot_answer_its_own_hint(ann, room):
    reply = ann.play(room, {"type": "hint", "turn": 0, "level": 1, "answer": {"winnable": False}})
    assert reply["event"]["action"]["answer"] == {"winnable": True}


def test_a_full_pool_says_busy_and_logs_nothing(ann, monkeypatch):
    def full(*_, **__):
        raise Unavailable("busy", "The server is busy.")

    room = ann.create("spilled", {"puzzle": {"critters": ["goose", "sheep"] * 4}})
    monkeypatch.setattr(pool, "run", full)
    assert refusal(ann.act(room, {"type": "hint", "turn": 0, "level": 1})) == (503, "busy")
    assert refusal(ann.act(room, {"type": "hint", "turn": 5, "level": 1})) == (409, "stale")
    assert ann.room(room)["seq"] == 0


def test_a_preview_is_what_the_move_then_does(ann, room, stranger):
    previews = ok(stranger.get(f"spilled/rooms/{room['id']}/previews"))
    assert [outcome["move"] for outcome in previews["outcomes"]] == room["state"]["moves"]
    promised = previews["outcomes"][4]
    critter, area = promised["move"]
    reply = ann.play(room, {"type": "play", "turn": previews["turn"], "critter": critter, "area": area})
    assert reply["event"]["facts"] == promised["facts"]
    assert reply["state"]["areas"] == promised["board"]["areas"]
    assert ok(stranger.get(f"spilled/rooms/{room['id']}/previews?at=0")) == previews


def test_a_post_mortem_is_only_for_a_finished_attempt(ann, room):
    path = f"spilled/rooms/{room['id']}/postmortem"
    assert refusal(ann.get(path)) == (409, "not_over")
    state = play_first_moves(ann, room)
    review = ok(ann.get(path))
    assert review["days"][0]["winning_lines"] == 85

    ann.play(room, {"type": "rewind", "turn": state["turn"], "day": 1})
    assert refusal(ann.get(path)) == (409, "not_over")
    assert refusal(ann.get(f"{path}?at=3")) == (409, "not_over")
    assert ok(ann.get(f"{path}?at={review['seq']}")) == review


def test_a_fork_from_the_day_it_went_wrong_is_won_by_the_solution(ann, room, guest):
    play(ann, room, [(0, 0)])
    ann.play(room, {"type": "rewind", "turn": 1, "day": 1})
    play(ann, room, CLASSIC_WIN[:2])
    assert play_first_moves(ann, room)["status"] == "lost"
    review = ok(ann.get(f"spilled/rooms/{room['id']}/postmortem"))
    assert review["mornings"] == [2, 3, 4, 5, 6, 7, 8]

    bob, sound_days = guest("Bob"), review["losing_day"] - 1
    body = {"at": review["mornings"][sound_days], "options": {"mode": "vote"}}
    fork = ok(bob.post(f"rooms/{room['id']}/forks", body))
    state = play(bob, fork, [outcome["move"] for outcome in review["solution"][sound_days:]])
    assert (state["status"], state["mode"]) == ("won", "vote")
    assert ok(bob.get(f"spilled/rooms/{fork['id']}/postmortem"))["mornings"][0] is None


def test_a_fork_refuses_options_that_it_cannot_honour(ann, room):
    response = ann.post(f"rooms/{room['id']}/forks", {"at": 0, "options": {"difficulty": "easy"}})
    assert refusal(response) == (400, "bad_options")


@pytest.mark.parametrize("route", ["previews", "postmortem"])
def test_analysis_is_only_of_spilled_rooms_that_the_reader_may_see(ann, stranger, route):
    private = ann.create("spilled", {"puzzle": CLASSIC}, "private")
    assert refusal(stranger.get(f"spilled/rooms/{private['id']}/{route}")) == (404, "no_room")
    assert refusal(ann.get(f"spilled/rooms/{private['id']}/{route}?at=9")) == (400, "no_event")
    assert refusal(ann.get(f"spilled/rooms/{ann.create('festival')['id']}/{route}")) == (404, "other_game")


def test_playing_again_deals_a_fresh_puzzle_of_the_same_sort(ann):
    options = {"difficulty": "expert", "pack": "wildwood", "mode": "split"}
    room = ann.create("spilled", options)
    play_first_moves(ann, room)
    again = ok(ann.post(f"rooms/{room['id']}/rematch"))
    assert {name: again["state"][name] for name in options} == options
    assert dealt(ann, again) != dealt(ann, room)


def test_playing_again_turns_to_the_classic_pack_once_the_last_one_is_withdrawn(ann):
    room = ann.create("spilled", {"pack": "wildwood"})
    play_first_moves(ann, room)
    Pack.objects.filter(key="wildwood").update(published=False)
    assert ok(ann.post(f"rooms/{room['id']}/rematch"))["state"]["pack"] == "classic"


def test_the_record_counts_finished_games_but_not_forks(ann, room, stranger):
    play(ann, room, CLASSIC_WIN)
    play(ann, ok(ann.post(f"rooms/{room['id']}/forks", {"at": 6})), CLASSIC_WIN[6:])
    win_with_hints(ann, ann.create("spilled", {"authored": "classic"}))
    play_first_moves(ann, ann.create("spilled", {"authored": "classic"}))
    ann.create("spilled", {"authored": "classic"})

    results = ok(ann.get("spilled/record"))["results"]
    assert [row for row in results if row["played"]] == [
        {"difficulty": "hard", "played": 3, "won": 2, "clean": 1}
    ]
    assert [row["played"] for row in ok(stranger.get("spilled/record"))["results"]] == [0, 0, 0, 0]
