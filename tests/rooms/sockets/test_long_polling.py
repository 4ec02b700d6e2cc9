"""Polls bring a socket's frames, with its rights and its presence."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.gatherings.support import Party, until
from tests.support.bot import ok, refusal
from tests.support.polling import Poller
from tests.support.server import eventually, patched
from tests.support.sockets import Socket
from toadstool_games.rooms.sockets.backlog import Backlog
from toadstool_games.rooms.sockets.cursor import Cursor

FORAGE = {"type": "forage"}


def polling(bot, room, query=""):
    return Poller(bot.url, f"rooms/{room['id']}{query}", bot.token)


def test_polls_bring_what_a_socket_brings(server):
    ann = server.guest("Ann")
    room = ann.create("festival")
    with polling(ann, room, "?lean=true") as poller, ann.socket(room) as socket:
        assert poller.poll()[0] == socket.next("room")
        assert poller.next("details") == socket.next("details")
        assert poller.next("presence", here=[0])
        for _ in range(3):
            ann.play(room, FORAGE)
            assert poller.next("event") == socket.next("event")
        ok(ann.post(f"rooms/{room['id']}/chat", {"text": "Hello"}))
        while not poller.next("chat")["messages"]:
            pass
        assert poller.latest("chat")["messages"][0]["text"] == "Hello"
        assert poller.poll(wait="false") == []


def test_a_lost_reply_loses_no_event_and_doubles_none(server):
    ann = server.guest("Ann")
    room = ann.create("festival")
    with polling(ann, room, "?since=-1") as poller:
        poller.poll()
        for seq in (1, 2):
            ann.play(room, FORAGE)
            assert poller.fetch()["frames"]
            while seq not in poller.events():
                poller.poll()
        assert poller.events() == [0, 1, 2]


def test_a_long_catch_up_comes_in_several_replies(server):
    ann = server.guest("Ann")
    room = ann.create("festival")
    with ann.socket(room) as socket:
        for _ in range(400):
            socket.act(FORAGE)
    with polling(ann, room, "?since=0") as poller:
        poller.next("details")
        assert poller.events() == list(range(1, 401))
        assert poller.polls > 1


def test_a_cursor_carries_no_rights(server):
    ann = server.guest("Ann")
    room = ann.create("festival", visibility="private")
    with polling(ann, room) as hers, polling(server.stranger(), room) as copied:
        hers.poll()
        copied.cursor = hers.cursor
        assert copied.close_code() == 4404
        assert [frame["code"] for frame in copied.seen] == ["no_room"]


def test_whoever_is_removed_is_cut_off(server):
    ann, bo = server.guest("Ann"), server.guest("Bo")
    room = ann.create("festival", visibility="private")
    seat = bo.join(room)
    with polling(bo, room) as poller:
        poller.poll()
        removal = ann.play(room, {"type": "remove", "seat": seat})["event"]["seq"]
        ann.play(room, FORAGE)
        assert poller.close_code() == 4404
        assert poller.events() == [removal]


def test_a_gathering_calls_and_dismisses_a_member_who_polls(server):
    party = Party(server.guest, "Ann")
    [ann] = party.players
    with Poller(server.url, party.path, ann.token) as poller:
        until(poller, lambda place: place["round"] == 0)
        party.start("festival")
        assert until(poller, lambda place: place["round"] == 1)["room"] == party.room(ann)
        ok(party.post(f"members/{party.member(ann)}/remove"))
        assert poller.close_code() == 4403


def test_the_lobby_tells_of_each_change(server):
    with Poller(server.url, "lobby") as poller:
        poller.poll()
        for _ in range(2):
            server.guest().create("festival")
            assert poller.next("lobby") == {"type": "lobby"}


def test_a_spectator_counts_once_while_changing_to_a_socket_and_not_after_leaving(server):
    ann = server.guest("Ann")
    room = ann.create("festival")
    with ann.socket(room) as host, polling(server.stranger(), room) as poller:
        host.next("presence", here=[0], spectators=0)
        poller.poll()
        host.next("presence", spectators=1)
        with Socket(f"{server.url}/ws/v1/{poller.path}?cursor={poller.cursor}") as socket:
            socket.next("room")
            bo = server.guest("Bo")
            bo.join(room)
            with bo.socket(room):
                assert host.next("presence", here=[0, 1])["spectators"] == 1
        while poller.poll(wait="false"):
            pass
        poller.http.timeout = 0.5
        with pytest.raises(httpx.ReadTimeout):  # it hangs up, as a tab that closes does
            eventually(lambda: poller.poll() is None)
        host.next("presence", here=[0], spectators=0)


@pytest.mark.parametrize("query", ["cursor=", "cursor=é", "cursor=kQ", "cursor=" + "A" * 999, "since=x"])
def test_a_bad_query_is_refused(server, query):
    assert refusal(server.stranger().get(f"{server.url}/poll/v1/lobby?{query}")) == (400, "bad_query")


def test_polls_are_not_cached_and_not_for_other_sites(server):
    stranger, url = server.stranger(), f"{server.url}/poll/v1/lobby"
    assert stranger.get(url).headers["Cache-Control"] == "no-store"
    assert refusal(stranger.get(url, headers={"Origin": "http://other.example"})) == (403, "bad_origin")
    assert refusal(stranger.post(url)) == (400, "bad_request")
    assert ok(stranger.get(f"{url}/nothing"))["close"] == 4404


def test_a_sealed_view_is_sent_again_only_for_another_seat():
    cursor = Cursor.new(None)

    def news(frame):
        backlog = Backlog()  # as on a worker that is new to this client
        backlog.add(json.dumps(frame).encode())
        return bool(backlog.take_queued(cursor) + backlog.take_changed(cursor))

    seated, watching = ({"type": "room", "room": {"seq": 3, "seat": seat}} for seat in (1, None))
    assert [news(seated), news(seated), news(watching)] == [True, False, True]
    assert news({"type": "details", "seat": 1})
    assert news(watching)


@pytest.mark.parametrize("web_server", ["daphne", "uvicorn"])
def test_waiting_polls_hold_no_thread_and_a_drain_ends_them(start_server, web_server):
    patient = patched("""
        from toadstool_games.rooms.live import runtime
        from toadstool_games.rooms.sockets import long_polling
        long_polling.WAIT_SECONDS = runtime.DRAIN_SECONDS = long_polling.LINGER_SECONDS = 600
    """)
    server = start_server("--server", web_server, command=patient)
    room = server.guest().create("festival")
    pollers = [Poller(server.url, f"rooms/{room['id']}") for _ in range(40)]
    for poller in pollers:
        poller.poll()
    for poller in pollers:
        poller.next("presence", spectators=40)
    before = server.worker.num_threads()
    with ThreadPoolExecutor(40) as threads:
        codes = threads.map(Poller.close_code, pollers)
        ok(server.stranger().get("games"))
        assert server.worker.num_threads() < before + 10
        server.process.send_signal(signal.SIGTERM)
        assert list(codes) == [4503] * 40
    assert server.process.wait(30) == 0
    assert "Traceback" not in server.output
    for poller in pollers:
        poller.http.close()
