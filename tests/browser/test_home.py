"""The first screen, and the ways into a game from it."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import FLAGS, find_chromium
from tests.browser.hands_table import play_first
from tests.browser.support import assert_accessible, room_id, wait_until_live


def test_a_phone_has_everything_on_its_first_screen_and_a_game_in_progress_first(visitor, server):
    page = visitor(viewport={"width": 375, "height": 667}, has_touch=True)
    page.goto("/")
    hands, feast = (page.get_by_role("region", name=name) for name in ("Hands", "Feast"))
    daily, lesson = (page.get_by_role("button", name=name) for name in ("Today’s puzzle", "Your next lesson"))
    offers = [hands, feast, daily, lesson, page.get_by_label("Gathering code")]
    for offer in offers:
        expect(offer).to_be_in_viewport(ratio=1)
    place = hands.bounding_box()

    hands.get_by_role("button", name="Try it with a bot").tap()
    room = room_id(page)
    play_first(page)
    assert server.stranger().room(room)["visibility"] == "unlisted"

    page.go_back()
    resume = page.get_by_role("link", name=re.compile("Resume .* Hands for 2"))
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
    resume.tap()
    assert room_id(page) == room


def test_chromium_finds_the_app_installable(browser, server, tmp_path):
    # It installs nothing from the private window that other tests get.
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=find_chromium(), args=FLAGS
    ) as profile:
        page = profile.pages[0]
        page.goto(server.url)
        report = profile.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert report["installabilityErrors"] == []
