"""The first screen, and the ways into a game from it."""
# ruff: noqa: RUF001 (the pages use typographic apostrophes)

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.conftest import FLAGS, find_chromium
from tests.browser.feast_page import FeastPage
from tests.browser.hands_table import play_first
from tests.browser.spilled_table import win_by_hints
from tests.browser.support import PHONE, assert_accessible, bot_of, room_id, wait_until_live


def test_a_phone_has_everything_on_its_first_screen_and_a_game_in_progress_first(visitor, server):
    page = visitor(viewport={"width": 375, "height": 667}, has_touch=True)
    page.goto("/")
    hands, feast = (page.get_by_role("region", name=name) for name in ("Hands", "Feast"))
    daily, lesson = (page.get_by_role("button", name=name) for name in ("Today’s puzzle", "Next lesson"))
    offers = [hands, feast, daily, lesson, page.get_by_label("Gathering code")]
    for offer in offers:
        expect(offer).to_be_in_viewport(ratio=1)
    place = hands.bounding_box()

    hands.get_by_role("button", name="Try it with a bot").tap()
    room = room_id(page)
    play_first(page)
    assert server.stranger().room(room)["visibility"] == "unlisted"

    page.go_back()
    resume = page.get_by_role("link", name="Resume Hands")
    for offer in [resume, *offers]:
        expect(offer).to_be_in_viewport(ratio=1)
    assert resume.bounding_box()["y"] < place["y"] == hands.bounding_box()["y"]
    assert_accessible(page)

    for offer, field in [(daily, "daily"), (lesson, "lesson")]:
        offer.tap()
        assert page.request.get(f"/api/v1/rooms/{room_id(page)}").json()["state"][field]
        page.go_back()

    feast.get_by_role("button", name="Play with friends").tap()
    page.get_by_role("radio", name="Private").check()
    page.get_by_role("button", name="Set the table").tap()
    wait_until_live(page)
    expect(page.get_by_role("heading", name="Waiting for one more player")).to_be_visible()
    assert server.stranger().get(f"rooms/{room_id(page)}").status_code == 404

    page.go_back()
    expect(page.get_by_role("link", name="Resume").first).to_contain_text("Feast")
    page.get_by_role("link", name="All your games").tap()
    page.locator(".room-card", has_text="Hands").tap()
    assert room_id(page) == room


def test_a_stranger_s_second_press_is_a_move(visitor):
    page = visitor(width=PHONE)
    page.goto("/")
    page.get_by_role("button", name="Try it alone").tap()
    feast = FeastPage(page, {"id": room_id(page)})
    feast.target({"kind": "forage", "spot": 0}).tap()
    feast.expect_round(2)


def test_the_daily_is_that_of_the_player_s_own_date_and_then_shows_their_streak(visitor, server):
    # At any hour, one of these is on another date than UTC.
    zone = "Pacific/Kiritimati" if datetime.now(ZoneInfo("UTC")).hour > 10 else "Pacific/Pago_Pago"
    page = visitor(timezone_id=zone)
    page.goto("/")
    daily = page.get_by_role("button", name="Today’s puzzle")
    daily.dblclick()
    room = page.request.get(f"/api/v1/rooms/{room_id(page)}").json()
    assert room["state"]["daily"] == str(datetime.now(ZoneInfo(zone)).date())

    page.go_back()
    expect(daily).to_contain_text("Carry on at day 1")
    expect(page.get_by_role("link", name="Resume")).to_have_count(1)
    win_by_hints(bot_of(page, server), room)
    page.reload()
    won = page.get_by_role("link", name=re.compile("Today’s puzzle Won!.* 1-day streak"))
    expect(won).to_have_attribute("href", "/daily")
    assert_accessible(page)


def test_chromium_finds_the_app_installable(browser, server, tmp_path):
    # It installs nothing from the private window that other tests get.
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=find_chromium(), args=FLAGS
    ) as profile:
        page = profile.pages[0]
        page.goto(server.url)
        report = profile.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert report["installabilityErrors"] == []
