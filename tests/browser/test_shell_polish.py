"""What every page owes its visitors: access, a fit on a phone, and a light first load."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    DESKTOP,
    PHONE,
    assert_sound,
    host_room,
    open_room,
)
from tests.browser.support_games import CLASSIC_DEAL, festival, won_puzzle

LONGEST_NAME = "W" * 40
FIRST_LOAD_BYTES = 200_000


def check(page):
    expect(page.locator("h1")).to_have_count(1)
    expect(page.locator(".loading")).to_have_count(0)
    assert_sound(page)


def check_dialog(page, opener):
    opener.click()
    check(page)
    assert page.get_by_role("dialog").evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()


# Colours do not depend on the width, nor layout on the theme, so two rounds cover both.
@pytest.mark.parametrize(("theme", "width"), [("light", PHONE), ("dark", DESKTOP)])
def test_every_page_is_accessible_and_fits(visitor, server, theme, width):
    visitor.allow("status of 404")
    page, bot = visitor(LONGEST_NAME, theme=theme, width=width), server.guest(LONGEST_NAME)
    finished, other = won_puzzle(bot), festival(bot, forages=1)

    room = host_room(page, "festival")
    bot.join(room)
    bot.post(f"rooms/{room['id']}/chat", {"text": "M" * 300})
    expect(page.get_by_role("group", name="Messages")).to_contain_text("MMM")
    check_dialog(page, page.get_by_role("button", name="Invite players"))
    check(page)

    paths = [
        "/",
        "/more",
        "/lobby",
        "/tv",
        "/nowhere",
        "/rooms/unknown",
        f"/rooms/{other['id']}#invite={other['invite']}",
        f"/rooms/{finished['id']}/replay?at=3",
        "/verify",
        "/me",
    ]
    for path in paths:
        page.goto(path)
        check(page)
    check_dialog(page, page.get_by_role("button", name="Take a username"))


@pytest.mark.parametrize("place", ["home", "spilled", "festival"])
def test_a_first_load_is_light_and_asks_only_this_server(visitor, server, place):
    page, bot = visitor(), server.guest("Bo")
    rooms = {"spilled": bot.create("spilled", CLASSIC_DEAL), "festival": festival(bot)}
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))

    if place == "home":
        page.goto("/")
    else:
        open_room(page, rooms[place])
    expect(page.locator(".loading")).to_have_count(0)
    page.wait_for_load_state("networkidle")

    sizes = {request.url: request.sizes()["responseBodySize"] for request in requests}
    assert all(url.startswith(server.url) for url in sizes)
    assert any(url.endswith(".woff2") for url in sizes)
    assert sum(sizes.values()) < FIRST_LOAD_BYTES, sizes
