"""Each Classic rule, seen by two players and a spectator."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.festival_page import FestivalPage, gather
from tests.browser.support import announcements, assert_accessible, room_id


def test_the_sandbox_opens_on_a_laid_table(visitor):
    page = visitor()
    page.goto("/more")
    page.get_by_text("Sandbox").click()
    page.get_by_role("button", name="Open the festival").click()
    festival = FestivalPage(page, {"id": room_id(page)})
    festival.expect_food("mushroom", 3)
    for name, mood in {"Hazel": "Hungry", "Otto": "Peckish", "Mina": "Pleased", "Felix": "Peckish"}.items():
        expect(festival.guest(name)).to_contain_text(mood)


@pytest.mark.quick
def test_feeding_foraging_and_their_alerts(visitor):
    ann, bo, watcher = everyone = gather(visitor, "classic")
    expect(watcher.guest("Hazel")).to_be_disabled()

    faces = {watcher.guest("Hazel").locator("image").get_attribute("href")}
    for player, mood in [(ann, "Peckish"), (bo, "Pleased"), (ann, "Content")]:
        assert f"You gave Hazel a mushroom. Hazel is {mood.lower()}" in player.feed("Hazel")
        for person in everyone:
            expect(person.guest("Hazel")).to_contain_text(mood)
        faces.add(watcher.guest("Hazel").locator("image").get_attribute("href"))
    assert len(faces) == 4
    expect(ann.journal).to_contain_text("Bo gave Hazel a mushroom.")
    expect(announcements(watcher.page)).to_contain_text("Hazel is content!")
    expect(bo.alert).to_contain_text("pleased")
    expect(watcher.alert).to_be_empty()

    bo.press(bo.guest("Otto"))
    expect(bo.alert).to_have_text("There are no mushrooms on the table. Time to go and forage!")
    watcher.expect_guest("Otto", "peckish")

    alerts = []
    while len(set(alerts)) < 2:
        alerts.append((ann, bo)[len(alerts) % 2].forage())
    assert set(alerts) == {"You found a mushroom!", "You found nothing this time."}
    expect(watcher.journal).to_contain_text("Bo found")

    ann.press(ann.guest("Hazel"))
    expect(ann.alert).to_contain_text("Hazel is content and will eat no more.")
    for person in everyone:
        person.expect_food("mushroom", alerts.count("You found a mushroom!"))


def test_invitations_goodbyes_and_closing(visitor):
    ann, bo, watcher = everyone = gather(visitor, "classic")

    markup = "<img src=x onerror=alert(1)>"
    assert bo.invite(markup) == f"You invited {markup}."
    drawn = re.fullmatch(r"You invited (\w+)\.", ann.invite())[1]
    ann.invite("Otto")
    for name in (markup, drawn, "Otto #7"):
        watcher.expect_guest(name, "hungry")
    bo.feed("Otto #2")
    watcher.expect_guest("Otto #2", "pleased")
    watcher.expect_guest("Otto #7", "hungry")

    ann.press(ann.button("Invite a guest"))
    ann.page.get_by_role("dialog").get_by_label("Name").fill("x" * 41)
    ann.page.keyboard.press("Enter")
    expect(ann.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("at most 40")
    ann.page.keyboard.press("Escape")

    expect(bo.button(re.compile("^Say goodbye"))).to_have_count(0)
    ann.feed("Mina")
    assert bo.land(bo.button("Say goodbye to Mina")) == "You waved goodbye to Mina."
    for person in everyone:
        expect(person.guest("Mina")).to_have_count(0)

    expect(bo.button("Close the festival")).to_have_count(0)
    ann.press(ann.button("Close the festival"))
    ann.land(ann.button("Close it"))
    for person in everyone:
        expect(person.scene.get_by_role("heading", name="The festival is closed")).to_be_visible()
        expect(person.guest("Hazel")).to_be_disabled()
    assert watcher.fetch("/audit")["draws"] == "checked"
    assert_accessible(bo.page)
