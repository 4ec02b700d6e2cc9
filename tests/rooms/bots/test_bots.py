"""Bots at Pockets, where each gives three acorns."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.bot import ok, refusal
from toadstool.kernel.bots import Outlook
from toadstool_games.rooms.bots import playing
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.system import clock, pool
from toadstool_games.rooms.writing import projections

GIVE = {"type": "give", "acorns": 4}


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr(pool, "run", lambda work, *arguments, **limits: work(*arguments))


def with_bot(host, players=2):
    room = host.create("pockets", {"players": players, "goal": 7})
    assert ok(host.post(f"rooms/{room['id']}/bots")) == {"seat": 1}
    return room


def types(player, room):
    return [event["action"]["type"] for event in player.log(room)]


def test_a_bot_is_a_marked_seat_that_plays_and_comes_along(ann):
    room = with_bot(ann)
    assert [player["bot"] for player in ann.room(room)["players"]] == [False, True]
    assert playing.overdue() == [room["id"]]
    assert [playing.take_turn(room["id"]) for _ in range(2)] == [True, False]
    assert playing.overdue() == []
    assert ann.play(room, GIVE)["state"]["status"] == "won"

    sequel = ok(ann.post(f"rooms/{room['id']}/rematch"))
    assert [player["bot"] for player in sequel["players"]] == [False, True]
    assert sequel["id"] in playing.overdue()


def test_only_the_host_adds_one_and_only_where_there_is_a_place(ann, guest):
    room, bo = ann.create("pockets"), guest("Bo")
    bo.join(room)
    assert refusal(bo.post(f"rooms/{room['id']}/bots")) == (409, "host_only")
    assert refusal(ann.post(f"rooms/{room['id']}/bots")) == (409, "room_full")
    assert refusal(ann.post(f"rooms/{ann.create('dip')['id']}/bots")) == (409, "no_bots")


def test_dismissing_a_bot_keeps_the_invite_that_a_friend_was_sent(ann):
    room = with_bot(ann)
    ann.play(room, {"type": "remove", "seat": 1})
    assert ann.room(room)["invite"] == room["invite"]


def test_nobody_waits_to_take_over_from_a_bot(ann, guest):
    room, bo, cy = with_bot(ann, players=4), guest("Bo"), guest("Cy")
    bo.join(room)
    cy.join(room)
    ann.play(room, {"type": "leave"})
    assert bo.state(room)["host"] == 1
    assert bo.play(room, {"type": "take_host"})["state"]["host"] == 2
    assert refusal(cy.act(room, {"type": "take_host", "answer": 2})) == (409, "host_is_there")
    assert ok(bo.get(f"rooms/{room['id']}/audit"))["sound"]


def test_a_bot_gets_only_its_own_view(ann):
    outlook = Outlook.of(tables.current(with_bot(ann)["id"]), 1)
    assert outlook.setup == {"players": 2}
    assert [acorns is None for acorns in outlook.view["pockets"]] == [True, False]


def test_many_workers_make_one_move(ann):
    room = with_bot(ann)
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(playing.take_turn, [room["id"]] * 4))
    assert types(ann, room) == ["create", "join", "give"]


def test_a_move_chosen_for_an_older_table_is_chosen_again(ann, monkeypatch):
    room = with_bot(ann)
    with monkeypatch.context() as slow:
        slow.setattr(pool, "run", lambda strategy, outlook: ann.play(room, GIVE) and strategy(outlook))
        playing.take_turn(room["id"])
    assert types(ann, room) == ["create", "join", "give"]
    playing.take_turn(room["id"])
    assert ann.state(room)["status"] == "won"


def test_a_turn_stays_due_through_a_busy_pool_and_a_rebuild(ann, monkeypatch):
    def busy(*arguments):
        raise Unavailable("busy", "Not now.")

    room = with_bot(ann, players=3)
    while playing.take_turn(room["id"]):
        pass
    ann.play(room, GIVE)
    monkeypatch.setattr(pool, "run", busy)
    with pytest.raises(Unavailable):
        playing.take_turn(room["id"])
    assert playing.overdue() == []  # the worker that committed has a head start
    later = clock.now() + 5000
    monkeypatch.setattr(clock, "now", lambda: later)
    assert playing.overdue() == [room["id"]]
    projections.rebuild(room["id"])
    assert playing.overdue() == [room["id"]]


def test_a_faulty_bot_is_not_asked_again_and_again(ann, monkeypatch, caplog):
    room = with_bot(ann)
    monkeypatch.setattr(pool, "run", lambda strategy, outlook: {"type": "steal"})
    assert not playing.take_turn(room["id"])
    assert playing.overdue() == []
    assert "a bot failed" in caplog.text


def test_bots_do_not_play_on_alone_or_keep_a_game_live(ann, stranger):
    room = with_bot(ann, players=3)
    ann.play(room, {"type": "leave"})
    assert not playing.take_turn(room["id"])
    assert ok(stranger.get("rooms?live=true"))["results"] == []
