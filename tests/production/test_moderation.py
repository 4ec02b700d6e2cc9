"""What a moderator does through one worker holds on the other, on PostgreSQL."""

import psycopg
import pytest

from tests.support.bot import ok, refusal
from tests.support.sockets import Socket
from tests.support.staff import Moderator

FORAGE = {"type": "forage"}


@pytest.fixture(scope="module")
def moderator(cluster):
    return Moderator(cluster.workers[0])


def test_a_ban_closes_sockets_on_every_worker(cluster, moderator):
    host, (here, there) = cluster.workers[1].guest(), cluster.pair("Troublemaker")
    room, other = host.create("festival"), host.create("festival")
    here.join(room)
    on_tv = Socket(f"{there.url}/ws/v1/rooms/{other['id']}?watch=true", there.token)
    with here.socket(room) as near, there.socket(room) as far, on_tv, host.socket(room) as hosts:
        for socket in (near, far, on_tv):
            socket.next("room")
        moderator.do(f"{moderator.find('Troublemaker')}/ban", term="a week")
        for socket in (near, far, on_tv):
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
