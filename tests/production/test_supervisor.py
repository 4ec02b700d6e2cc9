"""The supervisor, with one worker or several, and how each kind of server stops."""

import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import psycopg
import pytest

from tests.support.bot import Bot, ok, refusal
from tests.support.cluster import metric, readiness
from tests.support.server import eventually, patched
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


def test_a_worker_frozen_in_mid_commit_holds_up_no_other_and_is_replaced(cluster, new_server):
    hasty = patched("from toadstool_config.server import supervisor; supervisor.HUNG_SECONDS = 8")
    server = new_server("--workers", "2", **cluster.env | {"command": hasty}).start()
    healthy = cluster.workers[0].guest()
    held, free = healthy.create("festival"), healthy.create("festival")
    doomed = Bot(url=server.url, token=healthy.token)
    with psycopg.connect(cluster.postgres.url, autocommit=True) as admin, ThreadPoolExecutor() as threads:
        admin.execute(
            """CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql
                 AS 'BEGIN PERFORM pg_sleep(2); RETURN NULL; END';
               CREATE TRIGGER dawdle AFTER INSERT ON rooms_event
                 FOR EACH ROW WHEN (NEW.action_id = 'frozen') EXECUTE FUNCTION dawdle()"""
        )
        threads.submit(doomed.act, held, FORAGE, "frozen")
        asleep = "SELECT client_port FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
        [(port,)] = eventually(lambda: cluster.query(asleep))
        [frozen] = [w for w in workers_of(server) if port in [c.laddr.port for c in w.net_connections("tcp")]]
        frozen.suspend()

        waiting = threads.submit(healthy.play, held, FORAGE)
        assert healthy.play(free, FORAGE)["event"]["seq"] == 1
        assert not waiting.done()
        assert waiting.result()["event"]["seq"] == 1  # once PostgreSQL has dropped the frozen transaction
        eventually(lambda: server.output.count("Started worker") == 3)
        admin.execute("DROP FUNCTION dawdle CASCADE")
    assert f"Worker {frozen.pid} has been hung" in server.output
    assert doomed.play(held, FORAGE, "frozen")["event"]["seq"] == 2


def test_the_default_server_replaces_a_worker_that_hangs_or_dies_and_loses_no_move(new_server):
    hasty = patched("from toadstool_config.server import supervisor; supervisor.HUNG_SECONDS = 5")
    server = new_server(command=hasty).start()
    host = server.guest()
    room = host.create("festival")
    assert ok(host.get(f"rooms/{room['id']}/audit"))["sound"]  # starts a solver process
    for seq, fault in enumerate((psutil.Process.suspend, psutil.Process.kill), start=1):
        assert Bot(url=server.url, token=host.token).play(room, FORAGE)["event"]["seq"] == seq
        family = [server.worker, *server.worker.children()]
        fault(family[0])
        eventually(lambda family=family: not any(map(is_running, family)))

    assert Bot(url=server.url, token=host.token).play(room, FORAGE)["event"]["seq"] == 3
    assert server.output.count("has been hung") == 1
    worker = server.worker
    server.process.kill()
    eventually(lambda: not is_running(worker))


def test_a_worker_that_cannot_start_is_not_tried_for_ever(new_server):
    broken = patched("import sys; sys.modules['toadstool_config.asgi'] = None")
    result = new_server(command=broken).manage("serve", "--port", "0", check=False)

    assert result.returncode == 1
    assert result.stderr.count("Traceback") == 1
    assert "could not start" in result.stderr


def test_a_server_whose_writer_is_stuck_fails_its_health_checks(new_server):
    stuck = patched("""
        import time
        from toadstool_games.rooms.writing import batch, writer
        writer.STUCK_SECONDS, batch.commit = 0.2, lambda _: time.sleep(600)
    """)
    server = new_server(command=stuck).start()
    host = server.guest()
    with host.socket(host.create("festival")) as player:
        player.send(FORAGE)
        eventually(lambda: not readiness(server).is_success)
        assert refusal(host.get(f"{server.url}/livez")) == (503, "stuck")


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
