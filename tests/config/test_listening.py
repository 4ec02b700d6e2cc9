"""Where the server listens, for how long, and which address it gives to other people."""

import html
import re
import socket
import sys
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest

from tests.support.bot import ok
from tests.support.server import Server, patched
from toadstool_config.server import invitation, listener
from toadstool_games.rooms.system import addresses

ON_WIFI = """
    from toadstool_games.rooms.system import addresses
    addresses.on_network = lambda port: [f"http://192.168.7.7:{port}"]
"""


def hints_in(page):
    found = re.search(r'<meta name="share" content="(.*?)" data-command="(.*?)"', page.text)
    return tuple(map(html.unescape, found.groups()))


@pytest.mark.parametrize("path", ["healthz", "readyz", "livez"])
@pytest.mark.parametrize("host", ["app:8000", "toadstool_app_1", "healthcheck.example", ""])
def test_health_routes_answer_under_any_host(server, path, host):
    assert ok(server.stranger().get(f"{server.url}/{path}", headers={"Host": host}))["status"] == "ok"


def test_port_comes_from_the_environment_unless_it_is_given(server, tmp_path):
    def complaint(*arguments, port):
        return Server(tmp_path, DATABASE_URL="", PORT=port).manage("serve", *arguments, check=False).stderr

    assert "PORT must be a whole number" in complaint(port="web")
    taken = f"Cannot listen on 127.0.0.1:{server.port}"
    assert taken in complaint(port=str(server.port))
    assert taken in complaint("--port", str(server.port), port="web")


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
def test_listening_on_every_ipv6_address_takes_ipv4_too():
    with closing(listener.listen("::", 0)) as both:
        port = both.getsockname()[1]
        socket.create_connection(("127.0.0.1", port)).close()
        assert listener.urls(both)[-1] == f"http://127.0.0.1:{port}"


@pytest.mark.parametrize("kind", ["daphne", "uvicorn"])
def test_an_idle_connection_lasts_as_long_as_we_say(start_server, kind):
    """By themselves they would close it after 60 s and 5 s."""
    assert listener.IDLE_SECONDS > 600
    command = patched("from toadstool_config.server import listener; listener.IDLE_SECONDS = 9")
    server = start_server("--server", kind, command=command, TOADSTOOL_METRICS_TOKEN="word")
    with socket.create_connection(("127.0.0.1", server.port), timeout=45) as idle:
        idle.sendall(b"GET /metrics HTTP/1.1\r\nHost: app:8000\r\nAuthorization: Bearer word\r\n\r\n")
        assert idle.recv(12) == b"HTTP/1.1 200"
        idle.settimeout(6.5)
        with pytest.raises(TimeoutError):
            idle.makefile("rb").read()
        idle.settimeout(40)
        assert idle.recv(1) == b""


def test_a_host_on_loopback_shares_the_network_address_and_nobody_else_learns_it(tmp_path):
    with closing(Server(tmp_path, "--host", "0.0.0.0", command=patched(ON_WIFI))) as server:
        host = server.start().guest()
        wifi = f"http://192.168.7.7:{server.port}"
        assert hints_in(httpx.get(server.url)) == (wifi, "")
        gathering = ok(host.post("gatherings", {}))
        assert f'"{wifi}/join/' in host.get(f"gatherings/{gathering['id']}").text
        for headers in ({"X-Forwarded-For": "203.0.113.7"}, {"Host": "toadstool.test"}):
            assert hints_in(httpx.get(server.url, headers=headers)) == ("", "")


def test_a_server_that_only_this_computer_can_reach_gives_the_command_to_this_computer_alone(server):
    origin, command = hints_in(httpx.get(server.url))
    assert (origin, command.split("manage.py ")[1]) == ("", "serve --port 0 --host 0.0.0.0")
    assert command in server.output
    assert hints_in(httpx.get(server.url, headers={"X-Forwarded-Proto": "https"})) == ("", "")


@pytest.mark.parametrize("host", [[], ["--host", "localhost"], ["--host=127.0.0.1"]])
def test_under_make_the_command_is_makes(monkeypatch, host):
    monkeypatch.setenv("STARTED_BY_MAKE", "1")
    monkeypatch.setattr(sys, "argv", ["toadstool", "serve", *host, "--port", "9000"])
    assert invitation.command_for_network() == 'make run ARGS="--port 9000 --host 0.0.0.0"'


def test_the_wifi_comes_before_virtual_adapters(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "vmnet1": "192.168.9.1", "eth0": "169.254.3.3"}
    adapters = [
        SimpleNamespace(name=name, ips=[SimpleNamespace(ip=address), SimpleNamespace(ip=("fe80::1", 0, 1))])
        for name, address in (found | {"wlan0": "172.20.10.2"}).items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.on_network(80) == [
        "http://172.20.10.2:80",
        "http://192.168.9.1:80",
        "http://172.17.0.1:80",
    ]
