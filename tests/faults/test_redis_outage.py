import pytest
import redis

from tests.support.bot import ok
from tests.support.cluster import readiness
from tests.support.server import eventually

FORAGE = {"type": "forage"}


def wait_for_redis(cluster, status):
    for worker in cluster.workers:
        eventually(lambda worker=worker: ok(readiness(worker))["redis"] == status)


@pytest.mark.parametrize(("begin", "end"), [("crash", "start"), ("freeze", "thaw")])
def test_moves_commit_and_arrive_without_redis(cluster, begin, end):
    here, there = cluster.pair()
    room = here.create("festival")
    wait_for_redis(cluster, "up")
    logged = len(cluster.workers[0].output)
    with here.socket(room) as player, there.socket(room) as other:
        other.next("room")
        getattr(cluster.redis, begin)()

        assert here.play(room, FORAGE)["event"]["seq"] == 1
        assert player.act(FORAGE)["seq"] == 2
        assert [other.next("event")["event"]["seq"] for _ in range(2)] == [1, 2]
        ok(here.post(f"rooms/{room['id']}/chat", {"text": "Still there?"}))
        while not (messages := other.next("chat")["messages"]):
            pass
        assert messages[0]["text"] == "Still there?"
        wait_for_redis(cluster, "down")

        with cluster.workers[0].stranger().socket(room):
            getattr(cluster.redis, end)()
            # Only Redis carries presence, so this shows that the old sockets' subscriptions are back.
            other.next("presence", spectators=1)
        wait_for_redis(cluster, "up")

    log = cluster.workers[0].output[logged:]
    assert log.count("Redis failed, so sockets") == log.count("Redis is back") == 1
    assert "Traceback" not in log


def test_rooms_are_subscribed_to_again_after_a_restart(cluster):
    here, there = cluster.pair()
    room = here.create("festival")
    with redis.Redis.from_url(cluster.redis.url) as client, here.socket(room), there.socket(room):
        [channel] = eventually(lambda: client.pubsub_channels(f"*.{room['id']}"))
        eventually(lambda: client.pubsub_numsub(channel)[0][1] == 2)
        cluster.redis.crash()
        cluster.redis.start()
        with redis.Redis.from_url(cluster.redis.url) as restarted:
            eventually(lambda: restarted.pubsub_numsub(channel)[0][1] == 2)


def test_a_worker_starts_without_redis_and_joins_in_later(cluster):
    cluster.redis.crash()
    cluster.workers[1].kill()
    cluster.workers[1].start()
    here, there = cluster.pair()
    room = there.create("festival")
    with here.socket(room) as player, cluster.workers[1].stranger().socket(room) as spectator:
        spectator.next("room")
        assert player.act(FORAGE)["seq"] == spectator.next("event")["event"]["seq"] == 1
        cluster.redis.start()
        player.next("presence", spectators=1)
        spectator.next("presence", here=[0])
