import json

import httpx
import pytest

from tests.support.bot import ok, refusal
from tests.support.cluster import METRICS_TOKEN, metric, readiness


def get(server, path, **options):
    return httpx.get(f"{server.url}{path}", verify=False, timeout=60, **options)


def test_health_checks(cluster):
    worker = cluster.workers[0]
    assert ok(readiness(worker)) == ok(get(worker, "/healthz")) == {"status": "ok", "redis": "up"}
    assert ok(get(worker, "/livez")) == {"status": "ok"}


@pytest.mark.parametrize(
    "authorization", [b"", b"Bearer", b"Bearer wrong", METRICS_TOKEN, "Bearer é".encode()]
)
def test_metrics_need_the_token(cluster, authorization):
    reply = get(cluster.workers[0], "/metrics", headers={"Authorization": authorization})
    assert reply.status_code == 404
    assert "toadstool_events" not in reply.text


def test_metrics_count_events_refusals_and_replies(cluster):
    worker = cluster.workers[0]
    host = worker.guest()
    room = host.create("spilled", {"difficulty": "easy"})
    names = [
        "toadstool_events_total",
        'toadstool_refusals_total{code="stale"}',
        'toadstool_http_requests_total{status="409"}',
    ]
    before = [metric(worker, name) for name in names]
    move = {"type": "play", "turn": 0, "critter": 0, "area": 0}
    host.play(room, move)
    assert refusal(host.act(room, move)) == (409, "stale")

    assert [metric(worker, name) for name in names] == [value + 1 for value in before]


def test_json_logs_hold_fields_and_no_secrets_and_metrics_are_off_by_default(new_server):
    server = new_server(
        TOADSTOOL_JSON_LOGS="on", TOADSTOOL_ACCESS_LOG="on", TOADSTOOL_METRICS_TOKEN=""
    ).start()
    host = server.guest()
    room = host.create("festival")
    get(server, f"/rooms/{room['id']}?invite={room['invite']}")
    for escaped in ("%23invite=", "/%2523INVITE%253D", "%23", "/", "%0A%23invite="):
        assert get(server, f"/rooms/{room['id']}{escaped}{room['invite']}.").status_code == 200
    host.get(f"rooms/{room['id']}/invite.svg")
    get(server, '/"%0A{}')
    assert get(server, "/metrics", headers={"Authorization": "Bearer"}).status_code == 404
    assert ok(readiness(server))["redis"] == "off"

    records = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    [created] = [record for record in records if record.get("path") == "/api/v1/rooms"]
    expected = {"level": "INFO", "logger": "toadstool.access", "method": "POST", "status": 201}
    assert expected.items() <= created.items()
    assert created.keys() >= {"timestamp", "process", "message", "ms"}
    assert '/"\n{}' in [record.get("path") for record in records]
    assert f"/api/v1/rooms/{room['id']}/invite.svg" in [record.get("path") for record in records]
    assert host.token not in server.output
    assert room["invite"] not in server.output
