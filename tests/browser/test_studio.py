"""A content author's day in the admin, in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    DESKTOP,
    PHONE,
    assert_accessible,
    assert_sound,
    press,
    room_id,
)
from tests.spilled.support import CLASSIC
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """These tests edit content, so they keep away from the shared server."""
    own = Server(tmp_path_factory.mktemp("studio"))
    try:
        yield own.start()
        assert "Traceback" not in own.output, own.output
    finally:
        own.close()


@pytest.fixture(scope="module")
def admin(server):
    return server.create_admin()


@pytest.fixture
def page(visitor, admin):
    page = visitor(width=DESKTOP)
    page.goto("/admin/spilled/")
    page.get_by_label("Username").fill(admin[0])
    page.get_by_label("Password").fill(admin[1])
    press(page, "Log in")
    return page


def follow(page, name):
    page.locator("#content").get_by_role("link", name=name, exact=True).click()


def test_an_author_builds_a_card_sees_it_and_plays_it(page):
    page.goto("/admin/spilled/pack/add/")
    page.get_by_label("Name").fill("Pond")
    press(page, "Save and continue editing")
    follow(page, "Add critter")
    page.get_by_label("Name").fill("Newt")
    page.get_by_label("Picture").select_option("lizard")
    page.get_by_label("Baskets:").fill("2")

    trait, card = page.get_by_role("group", name="Trait 1"), page.locator("#preview-card")
    expect(trait.get_by_label("Effect")).to_be_hidden()
    trait.get_by_label("Trigger").select_option("gathering")
    # The first effect on the list makes no sense with this trigger, so the page picks one that does.
    expect(trait.get_by_label("Effect")).to_have_value("extra")
    trait.get_by_label("Amount").select_option("3")
    expect(card).to_contain_text("Newt")
    expect(card).to_contain_text("3 extra")

    press(page, "Save and play-test")
    expect(page).to_have_url(re.compile("/rooms/"))
    room = page.request.get(f"/api/v1/rooms/{room_id(page)}").json()
    assert room["visibility"] == "private"
    assert "3 extra" in room["state"]["cards"]["critters"]["newt"]["text"][0]


def test_an_author_can_back_out_of_a_harmful_edit_or_go_through_with_it(page):
    page.goto("/admin/spilled/area/")
    follow(page, "Jungle")
    page.get_by_label("Threshold").fill("500")
    press(page, "Save")  # the form is now the reply to a POST, which a browser cannot go back to
    page.get_by_label("Threshold").fill("4")
    press(page, "Save")
    expect(page.get_by_role("row", name="The classic deal")).to_contain_text("It becomes a draft")

    press(page, "Go back")
    expect(page.locator("#preview-card")).to_contain_text("4 or more")
    press(page, "Save")
    press(page, "Make this change")
    expect(page.locator(".messagelist")).to_contain_text("“The classic deal” is now a draft")


def test_an_author_imports_edits_exports_and_plays_a_puzzle(page):
    page.goto("/admin/spilled/authoredpuzzle/")
    follow(page, "Import")
    file = {
        "name": "Picnic.json",
        "mimeType": "application/json",
        "buffer": json.dumps(CLASSIC).encode("utf-16"),
    }
    page.get_by_label("File").set_input_files(file)
    press(page, "Import")
    page.get_by_label("Critter 1").select_option("owl")
    expect(page.locator("[data-slot=critters] .slot-card").first).to_contain_text("Owl")
    press(page, "Save and continue editing")

    with page.expect_download() as download:
        follow(page, "Export")
    assert json.loads(download.value.path().read_text())["puzzles"][0]["puzzle"]["critters"][0] == "owl"
    page.goto("/admin/spilled/authoredpuzzle/")
    press(page, "Play-test Picnic")
    expect(page).to_have_url(re.compile("/rooms/"))


def test_the_studio_fits_a_phone_and_is_accessible(page, visitor):
    # axe-core copies the admin's imported style sheets into the page, which the CSP refuses.
    visitor.allow("inline style", "style-src-elem inline")
    page.set_viewport_size({"width": PHONE, "height": 700})
    for path in ("critter/", "critter/add/", "pack/1/change/", "authoredpuzzle/1/change/", "pack/import/"):
        page.goto(f"/admin/spilled/{path}")
        assert_sound(page)


def test_an_edited_level_of_feast_shows_how_often_bots_win(page, visitor):
    visitor.allow("inline style", "style-src-elem inline")  # axe-core's, as above
    page.goto("/admin/festival/feastlevel/")
    follow(page, "Hard")
    page.get_by_label("Pins").nth(1).fill("4")
    press(page, "Save")
    expect(page.get_by_text("was changed successfully")).to_be_visible()
    rates = page.get_by_role("region", name="How often bots win").get_by_role("definition")
    expect(rates.nth(1)).to_have_text(re.compile(r"^\d+%$"))
    assert_accessible(page)


def test_two_tabs_lose_nothing_and_history_undoes_an_edit(page, visitor, width):
    visitor.allow("inline style", "style-src-elem inline")  # axe-core's, as above
    page.set_viewport_size({"width": width, "height": 800})
    name = f"Vole {width}"
    page.goto("/admin/spilled/pack/add/")
    page.get_by_label("Name").fill(name)
    page.get_by_role("button", name="Save and continue editing").dblclick()
    expect(page.locator(".messagelist li")).to_have_count(1)
    expect(page.locator(".errornote")).to_have_count(0)
    follow(page, "Add critter")
    page.get_by_label("Name").fill(name)
    press(page, "Save and continue editing")
    expect(page).to_have_url(re.compile("/change/"))
    other = page.context.new_page()
    other.set_viewport_size(page.viewport_size)
    other.goto(page.url)

    page.get_by_label("Time:").fill("5")
    page.get_by_role("group", name="Trait 1").get_by_label("Trigger").select_option("night")
    expect(page.locator(".trait-text").first).to_contain_text("night")
    press(page, "Save")
    expect(page.locator(".messagelist")).to_contain_text("changed successfully")
    other.get_by_label("Picture").select_option("lizard")
    press(other, "Save and continue editing")
    expect(other.get_by_role("alert")).to_contain_text("was changed while you had it open")
    expect(other.get_by_label("Time:")).to_have_value("5")
    expect(other.get_by_label("Picture")).to_have_value("lizard")
    assert_sound(other)
    press(other, "Save and continue editing")

    follow(other, "History")
    expect(other.locator(".revision")).to_have_count(3)
    assert_sound(other)
    other.get_by_role("link", name="Restore").last.click()
    expect(other.get_by_label("Time:")).to_have_value("3")
    press(other, "Save and continue editing")
    expect(other.locator(".messagelist")).to_contain_text("changed successfully")
    expect(other.get_by_role("group", name="Trait 1").get_by_label("Trigger")).to_have_value("")


@pytest.mark.parametrize("mode", ["hands", "vote"])
def test_what_is_chosen_under_options_reaches_a_game_with_friends(visitor, mode):
    page = visitor("Ann", width=PHONE if mode == "hands" else DESKTOP)
    page.goto("/more")
    page.get_by_role("button", name="Options").click()
    page.get_by_label("Pack").select_option("wildwood")
    if mode == "vote":
        page.locator(".sp-start").get_by_text("Vote", exact=True).click()
    page.locator(".sp-start").get_by_role("button", name="Play with friends").click()
    expect(page.get_by_role("dialog").get_by_label("Pack")).to_have_value("wildwood")
    assert_sound(page)
    press(page, "Set the table")
    expect(page).to_have_url(re.compile("/rooms/"))
    state = page.request.get(f"/api/v1/rooms/{room_id(page)}").json()["state"]
    assert (state["mode"], state["pack"]) == (mode, "wildwood")
