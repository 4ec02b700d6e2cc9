"""Polls through nginx, which passes no WebSocket and sends each request to the next worker."""

from tests.support.bot import ok
from tests.support.filters import SWALLOWED, HttpOnly
from tests.support.polling import Poller
from tests.support.server import eventually
from tests.support.services import require
from toadstool import transport
from toadstool.client import join

FORAGE = {"type": "forage"}


def test_polls_need_not_keep_to_one_worker(cluster):
    urls = [worker.url for worker in cluster.workers]
    ann, _ = cluster.pair("Ann")
    room = ann.create("festival")
    path = f"rooms/{room['id']}"
    with Poller(urls, path, ann.token) as hers, Poller(urls, path) as watcher:
        for seq in range(1, 7):
            for poller in (hers, watcher):
                poller.poll(wait="false")
            ann.play(room, FORAGE)
            for poller in (hers, watcher):
                assert poller.next("event")["event"]["seq"] == seq
        ok(ann.post(f"{path}/chat", {"text": "Hello"}))

        def all_is_told():
            said = [poller.poll(wait="false") for poller in (hers, hers, watcher, watcher)]
            return not any(said) and hers.latest("chat").get("messages")

        assert [message["text"] for message in eventually(all_is_told)] == ["Hello"]
        assert hers.events() == watcher.events() == [1, 2, 3, 4, 5, 6]
        assert max(frame["spectators"] for frame in hers.seen if frame["type"] == "presence") == 1
        assert hers.latest("presence")["here"] == [0]


def test_a_bot_plays_where_sockets_vanish_and_returns_to_one(cluster, monkeypatch):
    require("nginx")
    monkeypatch.setattr(transport, "FIRST_RETRY_SECONDS", 0.2)
    monkeypatch.setattr(transport, "OPEN_SECONDS", 1)
    ann, _ = cluster.pair("Ann")
    room = ann.create("festival")
    with (
        HttpOnly(*cluster.workers, sockets=SWALLOWED) as network,
        join(f"{network.url}/rooms/{room['id']}#invite={room['invite']}") as bot,
    ):
        views = bot.views()
        next(views)

        def follows_a_move():
            state = ann.play(room, FORAGE)["state"]
            assert next(views) == state
            return type(bot._feed).__name__

        assert follows_a_move() == "_Polls"
        network.let_sockets_through()
        eventually(lambda: follows_a_move() == "_Socket")
