"""`serve --workers N`, and how each kind of server stops."""

import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from tests.support.cluster import metric
from tests.support.server import eventually
from tests.support.services import is_running

FORAGE = {"type": "forage"}


def workers_of(server):
    started = map(int, re.findall(r"Started worker (\d+)", server.output))
    return [psutil.Process(pid) for pid in started if psutil.pid_exists(pid)]


def socket_on_each(server, bot, room, stack):
    """The kernel hands a connection to whichever worker asks, so the other is paused for a moment."""
    sockets = []
    for paused in reversed(workers_of(server)):
        paused.suspend()
        try:
            sockets.append(stack.enter_context(bot.socket(room, open_timeout=120)))
            sockets[-1].next("room")
        finally:
            paused.resume()
    return sockets


def is_closed(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_workers_share_a_port_are_replaced_and_die_with_their_supervisor(cluster, new_server, tmp_path):
    env = {**cluster.env, "TOADSTOOL_JSON_LOGS": "on", "TMPDIR": str(tmp_path)}
    server = new_server("--workers", "2", **env).start()
    host = server.guest()
    room = host.create("festival")
    with ExitStack() as stack:
        doomed, survivor = socket_on_each(server, host, room, stack)
        assert [doomed.act(FORAGE)["seq"], survivor.act(FORAGE)["seq"]] == [1, 2]
        assert metric(server, "toadstool_events_total") == metric(server, "toadstool_sockets") == 2

        workers_of(server)[0].kill()
        assert doomed.close_code() is None
        assert survivor.act(FORAGE)["seq"] == 3
        eventually(lambda: server.output.count("Started worker") == 3)
        assert (metric(server, "toadstool_events_total"), metric(server, "toadstool_sockets")) == (3, 1)
        _, replacement = socket_on_each(server, host, room, stack)
        assert replacement.act(FORAGE)["seq"] == 4

        assert host.get(f"rooms/{room['id']}/audit").json()["sound"]  # starts a solver process
        family = psutil.Process(server.process.pid).children(recursive=True)
        server.process.kill()
        assert survivor.close_code() == 4503
    eventually(lambda: not any(map(is_running, family)))
    assert is_closed(server.port)
    records = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    assert [record["level"] for record in records if "replacing it" in record["message"]] == ["WARNING"]


@pytest.mark.parametrize("arguments", ["--workers 2", "--workers 2 --server uvicorn", "--workers 1"])
def test_each_server_serves_the_app_and_drains_on_sigterm(cluster, new_server, arguments):
    server = new_server(*arguments.split(), **cluster.env).start()
    host = server.guest()
    room = host.create("festival")
    for path in (f"/rooms/{room['id']}", "/static/admin/css/base.css", f"/api/v1/rooms/{room['id']}/log"):
        assert host.get(f"{server.url}{path}").status_code == 200
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        sockets = socket_on_each(server, host, room, stack) or [stack.enter_context(host.socket(room))]
        assert sockets[-1].act(FORAGE)["seq"] == sockets[0].next("event")["event"]["seq"] == 1
        family = psutil.Process(server.process.pid).children(recursive=True)
        with cluster.holding(room) as wait_for_action:
            reply = threads.submit(host.play, room, FORAGE)
            wait_for_action()
            server.process.terminate()
            eventually(lambda: is_closed(server.port))
            assert not reply.done()

        assert reply.result()["event"]["seq"] == 2
        assert {each.close_code() for each in sockets} == {4503}
    assert server.process.wait(60) == 0
    eventually(lambda: not any(map(is_running, family)))
    assert "Traceback" not in server.output


def test_more_than_one_worker_is_refused_without_redis(new_server):
    result = new_server().manage("serve", "--port", "0", "--workers", "2", check=False)

    assert result.returncode == 1
    assert "needs Redis" in result.stderr
    assert "REDIS_URL" in result.stderr
