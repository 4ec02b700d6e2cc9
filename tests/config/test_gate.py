"""What the server makes of a proxy's headers, and of a browser that keeps no cookie."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.bot import Bot, refusal
from toadstool_config.gate import Gate
from toadstool_games.rooms.system import limits


def counted_as(forwarded_for, monkeypatch):
    seen = []

    async def application(scope, receive, send):
        seen.append(limits.client_of(scope["client"][0]))

    monkeypatch.setattr("toadstool_games.rooms.live.runtime.start", lambda: None)
    headers = [(b"host", b"localhost"), (b"x-forwarded-for", forwarded_for.encode())]
    scope = {"type": "websocket", "path": "/", "query_string": b"", "headers": headers, "client": ("::1", 9)}
    asyncio.run(Gate(application)(scope, None, None))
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


@pytest.mark.parametrize(
    ("public_url", "remedy"),
    [("https://games.example.com", "Open https://games.example.com instead."), ("", "Allow cookies")],
)
def test_a_browser_with_no_cookie_is_told_what_would_help(database, settings, public_url, remedy):
    settings.PUBLIC_URL, settings.CSRF_COOKIE_SECURE = public_url, bool(public_url)
    reply = Bot().post("session", {"name": "Ann"}, headers={"Origin": "http://testserver"})
    assert refusal(reply) == (403, "csrf")
    assert remedy in reply.json()["detail"]
