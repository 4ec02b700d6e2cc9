"""A real browser, through real proxies with their shortest configurations, on a server with no settings."""

import pytest
from playwright.sync_api import expect

from tests.browser.gathering_pages import arrive
from tests.browser.support import LAN_HOST, press
from tests.support.proxies import Caddy, bare_nginx


@pytest.mark.parametrize("kind", [Caddy, bare_nginx])
def test_a_class_gathers_over_https(visitor, server, kind):
    visitor.allow("WebSocket connection to")  # a bare nginx passes none
    with kind(server) as proxy:
        host, pupil = (visitor(base_url=proxy.url, ignore_https_errors=True) for _ in range(2))
        host.goto("/gather")
        press(host, "Get a code")
        expect(host.locator(".ga-host-door")).to_contain_text(f"Go to localhost:{proxy.port}/join")
        pupil.goto(f"/join/{''.join(host.locator('.ga-code').inner_text().split())}")
        arrive(pupil, "Maya")
        expect(host.get_by_text("Maya").first).to_be_visible()
        assert [cookie["secure"] for cookie in pupil.context.cookies() if "session" in cookie["name"]] == [
            True
        ]
        host.close()
        pupil.close()


def test_the_projector_says_when_its_code_works_only_on_this_computer(visitor, server):
    for base, warnings in ((server.url, 1), (f"http://{LAN_HOST}:{server.port}", 0)):
        host = visitor(base_url=base)
        host.goto("/gather")
        press(host, "Get a code")
        expect(host.locator(".ga-code")).to_be_visible()
        host.goto(f"{host.url}/screen")
        expect(host.locator(".ga-poster .ga-qr")).to_be_visible()
        expect(host.locator(".local-links", has_text="serve --port 0 --host 0.0.0.0")).to_have_count(warnings)
