"""Any worker serves any room, and they all tell the same story."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from tests.support import time_travel
from tests.support.bot import Bot, ok, refusal
from tests.support.server import eventually
from tests.support.sockets import Socket
from toadstool_games.rooms.system.limits import MAX_PLAYER_SOCKETS

FORAGE = {"type": "forage"}


def test_each_worker_carries_on_from_the_others_move(cluster):
    bots = cluster.pair()
    room = bots[0].create("spilled", {"difficulty": "easy"})
    state = room["state"]
    for day in range(3):
        mover, reader = bots[day % 2], bots[1 - day % 2]
        critter, area = state["moves"][0]
        move = {"type": "play", "turn": state["turn"], "critter": critter, "area": area}
        state = mover.play(room, move)["state"]
        assert refusal(reader.act(room, move)) == (409, "stale")
        assert reader.state(room) == state
    assert bots[0].room(room, at=2) == bots[1].room(room, at=2)


def test_a_cached_state_is_never_served_stale(cluster):
    here, there = cluster.pair()
    room = here.create("festival")
    for _ in range(5):
        there.room(room)
        event = here.play(room, FORAGE)["event"]
        assert there.room(room)["head"] == event["hash"]


def test_races_between_workers_have_one_winner(cluster):
    bots = cluster.pair()
    room = bots[0].create("spilled", {"difficulty": "easy", "mode": "free"})
    move = {"type": "play", "turn": 0, "critter": 0, "area": 0}
    strangers = [cluster.workers[index % 2].guest() for index in range(12)]
    with ThreadPoolExecutor(12) as threads:
        moves = list(threads.map(lambda bot: bot.act(room, move).status_code, bots * 4))
        path, invite = f"rooms/{room['id']}/join", {"invite": room["invite"]}
        joins = list(threads.map(lambda bot: bot.post(path, invite), strangers))

    assert sorted(moves) == [200] + [409] * 7
    assert sorted(join.json()["seat"] for join in joins if join.is_success) == [1, 2, 3, 4, 5, 6, 7]
    assert [join.status_code for join in joins].count(409) == 5


def test_one_id_sent_to_both_workers_at_once_applies_once(cluster):
    bots = cluster.pair()
    room = bots[0].create("festival")
    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(lambda bot: bot.play(room, FORAGE, "same"), bots * 4))

    assert replies == [replies[0]] * 8
    assert len(bots[1].log(room)) == 2


def test_presence_adds_up_across_workers(cluster):
    first, second = cluster.workers
    host, friend = first.guest(), second.guest()
    room = host.create("festival")
    friend.join(room)
    with host.socket(room) as socket, first.stranger().socket(room):
        with friend.socket(room) as other, second.stranger().socket(room):
            socket.next("presence", here=[0, 1], spectators=2)
            other.next("presence", here=[0, 1], spectators=2)
        eventually(lambda: socket.next("presence") and last_presence(socket) == ([0], 1))


def test_one_worker_knows_whether_the_host_is_there_on_the_other(cluster):
    (host, _), (_, guest) = cluster.pair(), cluster.pair()

    def live():
        return room["id"] in [each["id"] for each in ok(guest.get("rooms?live=true"))["results"]]

    def skip_a_minute():
        for worker in cluster.workers:
            time_travel.skip(worker, 61)

    room = host.create("festival")
    eventually(live)
    guest.join(room)
    with guest.socket(room) as socket:
        with host.socket(room):
            socket.next("presence", here=[0, 1])
            skip_a_minute()
            assert socket.act({"type": "take_host"})["code"] == "host_is_there"
        eventually(lambda: socket.next("presence") and last_presence(socket) == ([1], 0))
        assert socket.act({"type": "take_host"})["code"] == "host_is_there"
        skip_a_minute()
        socket.next("presence", absent=[0])
        assert socket.act({"type": "take_host"})["type"] == "ack"
    assert host.state(room)["host"] == 1


def last_presence(socket):
    frame = [frame for frame in socket.seen if frame["type"] == "presence"][-1]
    return frame["here"], frame["spectators"]


def test_a_dead_workers_sockets_stop_being_counted(cluster, new_server):
    doomed = new_server(**cluster.env).start()
    host, _ = cluster.pair()
    room = host.create("festival")
    with doomed.stranger().socket(room), host.socket(room) as socket:
        socket.next("presence", spectators=1)
        doomed.kill()
        eventually(lambda: socket.next("presence") and last_presence(socket) == ([0], 0))


def test_chat_and_names_reach_the_other_worker(cluster):
    here, there = cluster.pair("Ada")
    room = here.create("festival")
    with there.socket(room) as socket:
        socket.next("chat")
        message = ok(here.post(f"rooms/{room['id']}/chat", {"text": "Hello"}))
        socket.next("chat", messages=[message])
        ok(here.post("session", {"name": "Bo"}))
        socket.next("details", players=[{"seat": 0, "name": "Bo", "bot": False}])


def test_the_lobby_hears_of_a_room_on_the_other_worker(cluster):
    here, there = cluster.pair()
    with Socket(f"{there.url}/ws/v1/lobby") as lobby:
        lobby.next("lobby")
        room = here.create("festival")
        lobby.next("lobby")
    assert ok(there.get("rooms"))["results"][0]["id"] == room["id"]


@pytest.mark.parametrize("how", ["logout", "removal"])
def test_losing_a_seat_on_one_worker_closes_a_private_room_on_the_other(cluster, how):
    host, _ = cluster.pair()
    here, there = cluster.pair()
    room = host.create("festival", visibility="private")
    seat = here.join(room)
    with there.socket(room) as socket:
        assert socket.act(FORAGE)["type"] == "ack"
        if how == "logout":
            ok(here.delete("session"))
        else:
            host.play(room, {"type": "remove", "seat": seat})
        assert not there.act(room, FORAGE).is_success
        assert socket.close_code() in (4401, 4404)
    assert there.get(f"rooms/{room['id']}").status_code == (401 if how == "logout" else 404)


def test_a_rate_limit_is_one_allowance_for_all_workers(cluster):
    bots = [Bot(url=worker.url) for worker in cluster.workers]
    with ThreadPoolExecutor(4) as threads:
        statuses = list(threads.map(guess_password, bots * 7))
    assert sorted(statuses) == [401] * 10 + [429] * 4


def guess_password(bot):
    token = "a" * 32
    headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    return bot.post("session/login", {"username": "ada", "password": "wrong"}, headers=headers).status_code


def test_the_limit_on_sockets_counts_those_on_other_workers(cluster):
    here, there = cluster.pair()
    room = here.create("festival")

    def refused():
        with there.socket(room) as socket:
            return socket.next("room", "refused").get("code") == "too_many_sockets"

    eventually(lambda: not refused())
    with ExitStack() as sockets:
        for _ in range(MAX_PLAYER_SOCKETS):
            sockets.enter_context(here.socket(room))
        eventually(refused)
    eventually(lambda: not refused())


def test_an_admin_login_holds_on_the_other_worker(cluster):
    first, second = cluster.workers
    username, password = first.create_admin()
    with httpx.Client(verify=False, timeout=60) as browser:
        form = browser.get(f"{first.url}/admin/login/").text
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
        login = {"username": username, "password": password, "csrfmiddlewaretoken": token}
        assert browser.post(f"{second.url}/admin/login/", data=login).status_code == 302
        assert browser.get(f"{first.url}/admin/").status_code == 200
