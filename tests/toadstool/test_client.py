import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from toadstool.client import Link, Refusal, join

FORAGE = {"type": "forage"}


def link_to(server, room):
    return f"{server.url}/rooms/{room['id']}#invite={room['invite']}"


@pytest.mark.parametrize(
    "text",
    [
        "https://play.example:8/rooms/ab12#invite=cd34",
        "Come (https://play.example:8/rooms/ab12#invite=cd34).",
        "<https://play.example:8/rooms/ab12%23invite%3Dcd34>\n",
        "https://play.example:8/rooms/ab12/?from=chat#invite=cd34!",
        "https://play.example:8/rooms/ab12?invite=cd34",
    ],
)
def test_a_link_survives_its_journey(text):
    assert Link.read(text) == ("https://play.example:8", "ab12", "cd34")


def test_mistakes_are_refused_at_once(server):
    room = server.guest().create("festival")
    with pytest.raises(Refusal, match="An invite link looks like"):
        join(f"{server.url}/rooms/{room['id']}")
    with pytest.raises(Refusal, match="invite is wrong"):
        join(link_to(server, room) + "0")
    with join(link_to(server, room)) as player, pytest.raises(Refusal) as caught:
        player.act({"type": "dance"})
    assert caught.value.code == "unknown_action"
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(ConnectionError):
            join(f"http://127.0.0.1:{unused.getsockname()[1]}/rooms/ab#invite=cd")


def test_a_player_acts_and_follows_the_game_through_a_restart(start_server):
    server = start_server()
    ann = server.guest("Ann")
    room = ann.create("festival")
    with join(link_to(server, room), "Bo") as bo, ThreadPoolExecutor() as threads:
        views = bo.views()
        assert (bo.seat, next(views)["seats"]) == (1, [0, 1])

        server.kill()
        acting = threads.submit(bo.act, FORAGE)
        server.start()
        assert acting.result()["seq"] == 2
        assert next(views)["tally"] == ann.state(room)["tally"]

        server.kill()
        watching = threads.submit(list, views)
        server.start()
        ann.act(room, {"type": "close"})
        assert [view["status"] for view in watching.result()] == ["closed"]

        with join(link_to(server, room), token=bo.token, patience=0) as again:
            assert again.seat == 1
            server.kill()
            with pytest.raises(ConnectionError):
                again.act(FORAGE)


def test_an_action_whose_reply_is_lost_happens_once(server):
    ann, sent = server.guest("Ann"), []
    room = ann.create("festival")

    class LosesTheFirstReply(BaseHTTPRequestHandler):
        def do_POST(self):
            sent.append(self.rfile.read(int(self.headers["Content-Length"])))
            assert self.headers["User-Agent"].startswith("toadstool-client/")
            token = {"Authorization": self.headers["Authorization"]}
            reply = httpx.post(server.url + self.path, content=sent[-1], headers=token)
            if len(sent) > 1:
                self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + reply.content)

    with (
        join(link_to(server, room)) as bo,
        ThreadingHTTPServer(("127.0.0.1", 0), LosesTheFirstReply) as proxy,
    ):
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        bo.link = bo.link._replace(server=f"http://127.0.0.1:{proxy.server_port}")
        event = bo.act(FORAGE)
        proxy.shutdown()
    assert len(sent) == 2
    assert ann.log(room)[2:] == [event]
