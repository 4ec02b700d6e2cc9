"""What a moderator does through one worker holds on the other, on PostgreSQL."""

import psycopg
import pytest

from tests.spilled.support import CLASSIC_WIN, lobby, play
from tests.support.bot import ok, refusal
from tests.support.polling import Poller
from tests.support.server import eventually
from tests.support.sockets import Socket
from tests.support.staff import Moderator

FORAGE = {"type": "forage"}
BANNED = (403, "banned")


def statuses(reader, room):
    """Of every way to read a room."""
    routes = ("", "?at=0", "/log", "/reel", "/receipt", "/replay.html")
    return {reader.get(f"rooms/{room['id']}{route}").status_code for route in routes}


@pytest.fixture(scope="module")
def moderator(cluster):
    return Moderator(cluster.workers[0])


def test_a_ban_closes_sockets_on_every_worker(cluster, moderator):
    host, (here, there) = cluster.workers[1].guest(), cluster.pair("Troublemaker")
    room, other = host.create("festival"), host.create("festival")
    here.join(room)
    on_tv = Socket(f"{there.url}/ws/v1/rooms/{other['id']}?watch=true", there.token)
    polls = Poller(there.url, f"rooms/{room['id']}", there.token)
    with here.socket(room) as near, there.socket(room) as far, on_tv, polls, host.socket(room) as hosts:
        for socket in (near, far, on_tv, polls):
            socket.next("room")
        moderator.do(f"{moderator.find('Troublemaker')}/ban", term="a week")
        for socket in (near, far, on_tv, polls):
            assert socket.close_code() == 4403
            assert "banned you from this server for 1 week" in socket.next("refused")["detail"]
        assert hosts.act(FORAGE)["type"] == "ack"
    with there.socket(room) as again:
        assert again.close_code() == 4403


def test_a_purge_empties_every_workers_sockets_and_cache(cluster, moderator):
    here, there = cluster.pair()
    room, kept = there.create("festival"), there.create("festival")
    with here.socket(room) as near, there.socket(room) as far:
        assert {socket.act({"type": "invite", "name": "Real Person"})["type"] for socket in (near, far)} == {
            "ack"
        }
        moderator.do(f"room/{room['id']}/purge")
        assert (near.close_code(), far.close_code()) == (4404, 4404)
    for bot in (here, there):
        assert (
            refusal(bot.act(room, FORAGE)) == refusal(bot.get(f"rooms/{room['id']}?at=1")) == (404, "no_room")
        )
    assert cluster.query("SELECT 1 FROM rooms_event WHERE line LIKE %s", ["%Real Person%"]) == []

    for statement in (
        f"DELETE FROM rooms_event WHERE room_id = '{kept['id']}'",
        "TRUNCATE rooms_event",
        "UPDATE rooms_staffaction SET staff = 'other'",
        "DELETE FROM rooms_staffaction",
        "TRUNCATE rooms_staffaction",
    ):
        with pytest.raises(psycopg.IntegrityError, match="append-only"):
            cluster.query(statement)
    assert ok(here.get(f"rooms/{kept['id']}/audit"))["sound"]


def test_the_other_worker_obeys_a_ban_at_once_and_its_end_too(cluster, moderator):
    host, (_, there) = cluster.workers[1].guest(), cluster.pair("Heckler")
    room = host.create("festival")
    seat = there.join(room)
    there.play(room, FORAGE)
    player = moderator.find("Heckler")

    with host.socket(room) as hosts:
        hosts.next("room")
        moderator.do(f"{player}/ban", term="a week")
        assert (
            refusal(there.act(room, FORAGE)) == refusal(there.post("rooms", {"game": "festival"})) == BANNED
        )
        assert seat not in hosts.next("event")["state"]["seats"]

    moderator.do(f"{player}/unban")
    there.join(host.room(room))
    there.play(room, FORAGE)


def test_a_hidden_room_is_kept_from_the_other_workers_public_while_its_players_go_on(cluster, moderator):
    (_, host), stranger = cluster.pair(), cluster.workers[1].stranger()
    room = host.create("festival")
    host.play(room, FORAGE)
    eventually(lambda: room["id"] in lobby(stranger))
    assert statuses(stranger, room) == {200}

    with stranger.socket(room) as watching, host.socket(room) as playing:
        watching.next("room")
        playing.next("room")
        moderator.do(f"room/{room['id']}/hide")
        assert statuses(stranger, room) == {404}
        assert watching.close_code() == 4404
        assert playing.act(FORAGE)["type"] == "ack"
    eventually(lambda: room["id"] not in lobby(stranger))

    moderator.do(f"room/{room['id']}/unhide")
    assert statuses(stranger, room) == {200}
    eventually(lambda: room["id"] in lobby(stranger))


def test_a_purged_win_leaves_the_other_workers_records_and_lists(cluster, moderator):
    _, there = cluster.pair()
    room = there.create("spilled", {"authored": "classic"})
    play(there, room, CLASSIC_WIN)

    def traces():
        wins = sum(row["won"] for row in ok(there.get("spilled/record"))["results"])
        return wins, len(ok(there.get("me/rooms"))["results"]), statuses(there, room)

    assert traces() == (1, 1, {200})
    moderator.do(f"room/{room['id']}/purge")
    assert traces() == (0, 0, {404})
    eventually(lambda: room["id"] not in lobby(there))
