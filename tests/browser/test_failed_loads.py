"""Whatever fails to arrive, the page says so, and offers a way on."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import press, wait_until_live

NOT_LOADED = "This page has not finished loading"
BROKEN = {
    "missing": lambda route: route.fulfill(status=404),
    "cut off": lambda route: route.abort(),
    "too new": lambda route: route.fulfill(content_type="text/javascript", body="new syntax ?? !"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_an_invite_whose_script_fails_can_be_loaded_again(visitor, server, fault):
    visitor.allow("status of 404", "net::ERR_", "Uncaught")
    room, page = server.guest("Ann").create("festival"), visitor()
    page.route("**/assets/*.js", BROKEN[fault])
    page.goto(f"/rooms/{room['id']}#invite={room['invite']}")
    assert page.get_by_text(NOT_LOADED).is_visible()

    page.unroute("**/assets/*.js")
    press(page, "Load it again")
    expect(page.get_by_role("dialog", name="You are invited")).to_be_visible()
    expect(page.get_by_text(NOT_LOADED)).to_be_hidden()


def test_a_page_with_no_static_file_at_all_still_says_so(visitor):
    visitor.allow("net::ERR_")
    page = visitor()
    page.route("**/static/**", BROKEN["cut off"])
    page.goto("/")
    expect(page.get_by_text(NOT_LOADED)).to_be_visible()


@pytest.mark.parametrize("kind", ["js", "css"])
def test_a_tab_that_was_open_during_an_upgrade_gets_to_its_game(visitor, server, kind):
    visitor.allow("status of 404")
    room, page = server.guest("Ann").create("festival"), visitor()
    page.goto("/verify")
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    page.route(f"**/assets/*.{kind}", BROKEN["missing"])
    page.evaluate(f"history.pushState(null, '', '/rooms/{room['id']}'), dispatchEvent(new Event('popstate'))")
    expect(page.get_by_role("alert")).to_contain_text("just been updated")

    page.unroute(f"**/assets/*.{kind}")
    press(page, "Try again")
    wait_until_live(page)


def test_a_home_page_whose_tiles_are_missing_says_so(visitor):
    visitor.allow("status of 404")
    page = visitor()
    page.route("**/assets/*-front-*.js", BROKEN["missing"])
    page.goto("/")
    expect(page.get_by_role("alert")).to_contain_text("just been updated")
