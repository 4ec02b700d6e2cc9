"""What the server makes of a proxy's headers, and of a browser that keeps no cookie."""

import asyncio
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.bot import Bot, refusal
from toadstool_config import proxies
from toadstool_config.gate import Gate
from toadstool_games.rooms.system import advice, limits


def counted_as(forwarded_for, monkeypatch):
    seen = []

    async def application(scope, receive, send):
        seen.append(limits.client_of(scope["client"][0]))

    monkeypatch.setattr("toadstool_games.rooms.live.runtime.start", lambda: None)
    headers = [(b"host", b"localhost"), (b"x-forwarded-for", forwarded_for.encode())]
    scope = {"type": "websocket", "path": "/", "query_string": b"", "headers": headers, "client": ("::1", 9)}
    asyncio.run(Gate(application, polls=None)(scope, None, None))
    return seen[0]


@pytest.mark.parametrize(
    ("forwarded_for", "client"),
    [
        ("203.0.113.7", "203.0.113.7"),
        ("203.0.113.7:51234", "203.0.113.7"),
        ("198.51.100.1:1, 203.0.113.7:80", "203.0.113.7"),
        ("2001:db8::7", "2001:db8::/64"),
        ("[2001:db8::7]", "2001:db8::/64"),
        ("[2001:db8::7]:51234", "2001:db8::/64"),
        ("2001:db8::7:51234", "2001:db8::/64"),
        ("2001:db8:0:0:1:2:3:4:443", "2001:db8::/64"),
        ("[::ffff:203.0.113.7]:51234", "203.0.113.7"),
        ("::ffff:203.0.113.7:51234", "203.0.113.7"),
        ("unknown:51234", "unknown"),
    ],
)
def test_limits_count_a_forwarded_address_without_its_port(settings, monkeypatch, forwarded_for, client):
    settings.PROXY_HOPS = 1
    with ThreadPoolExecutor(1) as thread:  # as Playwright may be running an event loop on this one
        assert thread.submit(counted_as, forwarded_for, monkeypatch).result() == client


def test_only_two_large_archives_are_taken_at_once(monkeypatch):
    monkeypatch.setattr("toadstool_games.rooms.live.runtime.start", lambda: None)
    monkeypatch.setattr(limits, "MAX_UPLOAD_BYTES", 10)

    async def statuses():
        seen = []

        async def application(scope, receive, send):
            await receive()
            await asyncio.sleep(0)  # so that the others arrive meanwhile
            await send({"type": "http.response.start", "status": 200})

        async def upload(size):
            async def receive():
                return {"type": "http.request", "body": bytes(size)}

            async def send(message):
                seen.extend([(size, message["status"])] if "status" in message else [])

            where = {"path": "/api/v1/gatherings/audits", "query_string": b"", "client": ("::1", 9)}
            await gate({"type": "http", "method": "POST", "headers": [HOST], **where}, receive, send)

        gate = Gate(application, polls=None)
        await asyncio.gather(upload(11), upload(12), upload(13), upload(10))
        await upload(14)
        return dict(seen)

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, statuses()).result() == {
            11: 200,
            12: 200,
            13: 503,
            10: 200,
            14: 200,
        }


HOST = (b"host", b"localhost")
FORWARDED = {"x-forwarded-for": "198.51.100.1, 203.0.113.7", "x-forwarded-proto": "https"}


def visit_from(peer, headers):
    pairs = [
        (name.encode(), value.encode()) for name, value in {"host": "games.example.com", **headers}.items()
    ]
    return proxies.read({"client": (peer, 9), "server": ("", 8000), "headers": pairs, "http_version": "1.1"})


@pytest.mark.parametrize(
    ("hops", "peer", "client", "is_https"),
    [
        (None, "127.0.0.1", "203.0.113.7", True),
        (None, "::1", "203.0.113.7", True),
        (None, "::ffff:127.0.0.1", "203.0.113.7", True),
        (None, "192.168.1.20", "192.168.1.20", False),
        (0, "127.0.0.1", "127.0.0.1", False),
        (1, "10.0.0.7", "203.0.113.7", True),
        (2, "10.0.0.7", "198.51.100.1", True),
        (3, "10.0.0.7", "10.0.0.7", True),
    ],
)
def test_whose_headers_are_believed(settings, hops, peer, client, is_https):
    settings.PROXY_HOPS = hops
    visit = visit_from(peer, FORWARDED)
    assert (visit.client, visit.is_https, visit.is_certified) == (client, is_https, is_https)
    assert ("TOADSTOOL_PROXY_HOPS=1" in visit.advice) == (peer == "192.168.1.20")


@pytest.mark.parametrize(
    ("headers", "host"),
    [
        ({"x-forwarded-proto": "https", "x-forwarded-host": "games.example.com"}, "games.example.com"),
        ({"sec-fetch-site": "same-origin", "origin": "https://games.example.com"}, "games.example.com"),
        (
            {"sec-fetch-site": "same-origin", "referer": "https://games.example.com/lobby"},
            "games.example.com",
        ),
        ({"sec-fetch-site": "cross-site", "origin": "https://other.example"}, "127.0.0.1:8000"),
        ({"sec-fetch-site": "same-site", "origin": "https://other.example.com"}, "127.0.0.1:8000"),
        ({"origin": "https://other.example"}, "127.0.0.1:8000"),
    ],
)
def test_the_name_that_a_proxy_has_replaced(headers, host):
    visit = visit_from("127.0.0.1", {"host": "127.0.0.1:8000", **headers})
    assert (visit.host, visit.is_local) == (host, host == "127.0.0.1:8000")


def test_a_page_whose_domain_resolves_to_this_machine_cannot_pass_for_a_proxy(server):
    def outcome(host, **more):
        reply = server.stranger().get("rooms", headers={**FORWARDED, "Host": host, **more})
        return reply.is_success or refusal(reply)[1]

    assert outcome("tunnel.example") is True
    assert outcome(f"other.example:{server.port}") == "bad_host"
    assert outcome(f"other.example:{server.port}", **{"X-Forwarded-Host": "localhost"}) == "bad_host"
    # Through a forwarded port, and through a plain-http proxy:
    assert outcome("other.example:9000", Origin="http://other.example:9000") == "bad_host"
    assert outcome("other.example", **{"x-forwarded-proto": "http"}) == "bad_host"


def test_an_unknown_name_is_refused_with_the_setting_that_would_admit_it(server):
    reply = server.stranger().get("rooms", headers={"Host": "games.school.example:8080"})
    assert "TOADSTOOL_PUBLIC_URL=http://games.school.example:8080 " in reply.json()["detail"]


def test_plain_http_gets_no_secure_cookie_and_localhost_no_lasting_hsts(server):
    plain, trial = (server.stranger().get(server.url, headers=headers) for headers in ({}, FORWARDED))
    assert "Secure" not in plain.headers["Set-Cookie"]
    assert "Strict-Transport-Security" not in plain.headers
    assert trial.headers["Strict-Transport-Security"] == "max-age=60"


def test_an_https_site_sends_hsts_though_its_proxy_is_silent(database, settings):
    settings.PUBLIC_URL = "https://games.example.com"
    assert Bot().get("rooms").headers["Strict-Transport-Security"] == "max-age=31536000"


def test_strangers_cannot_flood_the_advice_or_put_words_in_it(monkeypatch, caplog):
    monkeypatch.setattr(advice, "_last_given", {})
    monkeypatch.setattr(advice, "_logged", deque(maxlen=advice.LOGGED_PER_HOUR))
    assert advice.on_address("https://a.example; and more words") == ""
    for number in range(200):
        advice.on_address(f"https://{number}.example")
    assert (len(caplog.records), len(advice.recent())) == (advice.LOGGED_PER_HOUR, advice.SHOWN)
    assert "https://199.example" in advice.recent()[0]


@pytest.mark.parametrize(
    ("public_url", "remedy"),
    [("https://games.example.com", "Open https://games.example.com instead."), ("", "Allow cookies")],
)
def test_a_browser_with_no_cookie_is_told_what_would_help(database, settings, public_url, remedy):
    settings.PUBLIC_URL, settings.CSRF_COOKIE_SECURE = public_url, bool(public_url)
    reply = Bot().post("session", {"name": "Ann"}, headers={"Origin": "http://testserver"})
    assert refusal(reply) == (403, "csrf")
    assert remedy in reply.json()["detail"]
