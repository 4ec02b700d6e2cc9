"""The loads under which stock Channels and Django drop messages or run out of connections."""

import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import httpx
import redis
from websockets.asyncio.client import connect

from tests.support.cluster import metric
from tests.support.server import eventually

FORAGE = {"type": "forage"}


def test_an_idle_socket_stays_open(cluster):
    here, there = cluster.pair()
    room = here.create("festival")
    with there.socket(room) as idle:
        idle.next("presence")
        idle.next("heartbeat")  # comes after 10 s, and channels-redis's core layer would close it after 5
        event = here.play(room, FORAGE)["event"]
        assert idle.next("event")["event"] == event


def test_300_sockets_join_at_once_on_one_subscription_a_worker(cluster):
    here, there = cluster.pair()
    room = here.create("festival")
    urls = [f"{bot.url.replace('http', 'ws')}/ws/v1/rooms/{room['id']}" for bot in (here, there)]

    async def read(client, kind):
        while True:
            if (frame := json.loads(await client.recv()))["type"] == kind:
                return frame

    async def crowd():
        async with AsyncExitStack() as stack, asyncio.timeout(120):
            opening = [connect(url, proxy=None, open_timeout=None) for url in urls * 150]
            clients = await asyncio.gather(*map(stack.enter_async_context, opening))
            await asyncio.gather(*(read(client, "room") for client in clients))
            event = here.play(room, FORAGE)["event"]
            frames = await asyncio.gather(*(read(client, "event") for client in clients))
            assert [frame["event"] for frame in frames] == [event] * 300
            assert len(relay.client_list()) < 20
            assert subscribers() == 2

    def subscribers():
        return sum(relay.pubsub_numsub(name)[0][1] for name in relay.pubsub_channels(f"*.{room['id']}"))

    with redis.Redis.from_url(cluster.redis.url) as relay:
        asyncio.run(crowd())
        eventually(lambda: subscribers() == 0)


def test_a_burst_of_300_events_reaches_the_other_worker_whole(cluster):
    first, second = cluster.workers
    players = [first.guest() for _ in range(3)]
    room = players[0].create("festival")
    for player in players[1:]:
        player.join(room)
    with second.stranger().socket(room) as spectator:
        start = spectator.next("room")["room"]["seq"]
        for player in players:
            with player.socket(room) as sender:
                ids = [sender.send(FORAGE) for _ in range(100)]
                sender.next("ack", id=ids[-1])
        seqs = [spectator.next("event")["event"]["seq"] for _ in range(300)]
    assert seqs == list(range(start + 1, start + 301))


def test_an_event_reaches_the_other_worker_without_a_read_of_the_log(cluster):
    """The sweep would bring every event too, but late, so only this shows that Redis is at work."""
    here, there = cluster.pair()
    room = here.create("festival")
    with there.socket(room) as other:
        other.next("presence")
        before = metric(cluster.workers[1], "toadstool_catch_ups_total")
        for _ in range(20):
            assert here.play(room, FORAGE)["event"] == other.next("event")["event"]
    assert metric(cluster.workers[1], "toadstool_catch_ups_total") - before < 10


def test_150_requests_at_once_share_the_pool(cluster):
    here, _ = cluster.pair()
    room = here.create("festival")
    limits = httpx.Limits(max_connections=None)
    client = httpx.Client(base_url=here.http.base_url, headers=here.http.headers, limits=limits, timeout=120)

    def request(number):
        if number % 3 == 0:
            return client.post(f"rooms/{room['id']}/actions", json={"id": str(number), "action": FORAGE})
        return client.get(f"rooms/{room['id']}" + "/log" * (number % 3 - 1))

    with client, ThreadPoolExecutor(150) as threads:
        statuses = [reply.status_code for reply in threads.map(request, range(150))]

    assert statuses == [200] * 150
    assert here.room(room)["seq"] == 50
    [(connections,)] = cluster.query("SELECT count(*) FROM pg_stat_activity WHERE client_port > 0")
    assert connections <= 2 * 12 + 1


def test_abandoned_requests_give_their_connections_back(cluster):
    here, _ = cluster.pair()
    room = here.create("festival")
    renewal = (
        f"POST /api/v1/rooms/{room['id']}/invite HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: Bearer {here.token}\r\n\r\n"
    )
    # More than the pool holds, each hung up on while it is using its connection.
    for _ in range(15):
        invite = here.room(room)["invite"]
        with cluster.holding(room) as wait_for_request:
            with socket.create_connection(("127.0.0.1", cluster.workers[0].port)) as client:
                client.sendall(renewal.encode())
                wait_for_request()
            here.get("session")  # by now the server has seen the hang-up
        eventually(lambda invite=invite: here.room(room)["invite"] != invite)
