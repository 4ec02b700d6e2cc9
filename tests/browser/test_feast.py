"""Feast, played as people play it. No deal can be chosen, so each test reads the one that it was given."""
# ruff: noqa: RUF001 (the pages use typographic apostrophes)

import re

import pytest
from playwright.sync_api import expect

from tests.browser.feast_page import FeastPage, host_feast, old_hand
from tests.browser.support import (
    PHONE,
    announcements,
    assert_accessible,
    assert_no_sideways_scroll,
    assert_sound,
    bot_of,
    join_by_link,
    open_room,
    post,
    press,
    room_id,
)
from tests.support import time_travel

SCREENS = [(320, 568), (375, 667), (844, 340), (1280, 800)]


@pytest.mark.quick
def test_a_newcomer_is_guided_from_the_home_page_to_three_stars(visitor):
    page = visitor(viewport={"width": 320, "height": 568}, has_touch=True, motion=True)
    page.goto("/")
    page.get_by_role("button", name="Try it alone").click()
    feast = FeastPage(page, {"id": room_id(page)})
    for lesson in ("Each guest shows their order", "One tree is poisonous", "Your clues are true"):
        expect(feast.prompt).to_contain_text(lesson)
        feast.button("Next").click()
    feast.button("Got it").click()
    feast.choose("serve", guest=0)
    expect(feast.prompt).to_contain_text("Your basket is empty. Forage first")

    while (state := feast.state)["status"] == "playing":
        feast.expect_round(state["round"])
        expect(announcements(page)).to_contain_text(f"Guide: {state['advice']['text']}")
        feast.scene.locator("[data-advised]").press("Enter")
        feast.skip_telling()
    expect(feast.scene.get_by_role("heading", name="A perfect feast!")).to_be_focused()
    expect(feast.scene.get_by_role("img", name="3 stars of 3")).to_be_visible()
    expect(feast.scene.get_by_text(re.compile("; poisonous$"))).to_have_count(1)
    expect(feast.scene).to_contain_text(f"Round {state['ending']['turning_point']['round']} was the")
    assert_no_sideways_scroll(page)

    feast.button("Change level").click()
    page.get_by_role("radio", name="Hard").check()
    page.get_by_role("button", name="Lay the table").click()
    feast.expect_round(1)
    expect(feast.prompt).to_have_text("Your basket is empty. Pick a tree or a bush to forage.")
    page.goto("/me")
    expect(page.locator("main")).to_contain_text("Easy, guided, won with 3 stars")
    expect(page.locator("main")).to_contain_text("Hard, round 1 of")


def test_friends_choose_in_secret_pin_and_see_the_round_played_out(visitor):
    ann = host_feast(old_hand(visitor, "Ann"), seats=2)
    bo = FeastPage(old_hand(visitor, "Bo", width=PHONE), ann.room)
    watcher = FeastPage(visitor(theme="dark"), ann.room)
    expect(ann.scene).to_contain_text("Waiting for one more player")
    assert_accessible(ann.page)
    join_by_link(bo.page, ann.room)
    open_room(watcher.page, ann.room)

    clue = ann.state["clues"][0]["text"]
    expect(ann.clues).to_contain_text(clue)
    for other in (bo, watcher):
        other.expect_round(1)
        expect(other.scene).not_to_contain_text(clue)
    ann.button("Pin a clue").click()
    ann.page.get_by_role("radio", name=clue).check()
    ann.button("Spend a pin").click()
    for other in (bo, watcher):
        expect(other.clues).to_contain_text(clue)

    ann.page.keyboard.press("5")
    expect(ann.target({"kind": "forage", "spot": 4})).to_have_attribute("aria-pressed", "true")
    ann.choose("forage", spot=3)
    expect(ann.prompt).to_contain_text(re.compile("You chose to forage .* Waiting for .?Bo"))
    for other in (bo, watcher):
        expect(other.baskets.first).to_contain_text("has chosen")
        expect(other.scene).not_to_contain_text("chosen by")
    ann.button("Pin choice").click()
    ann.button("Spend a pin").click()
    expect(bo.target({"kind": "forage", "spot": 3})).to_have_accessible_name(re.compile("chosen by .?Ann"))
    ann.choose("rest")
    expect(ann.prompt).to_contain_text("You pinned your choice")
    for each in (bo, watcher):
        assert_accessible(each.page)

    bo.choose("forage", spot=3)
    reason = re.compile("a pair must share|ran out|run out")
    expect(watcher.telling).to_contain_text(reason)
    expect(announcements(bo.page)).to_contain_text(reason)
    ann.expect_round(2)

    # A bot plays for Bo once he has left, and then takes his place.
    with visitor.losing(bo.page, ann.room["id"], 403):
        post(bo.page, f"rooms/{ann.room['id']}/actions", {"id": "going", "action": {"type": "leave"}})
        expect(bo.page.locator(".room[data-seated=true]")).to_have_count(0)
    expect(ann.baskets.last).to_contain_text("a bot stands in")
    ann.choose("rest")
    expect(ann.telling).to_contain_text("A bot chose for")
    ann.expect_round(3)
    ann.button("Add a bot").click()
    expect(ann.baskets.last).to_contain_text("(bot)")

    ann.page.get_by_role("button", name="End the feast").click()
    ann.page.get_by_role("button", name="End it").click()
    expect(watcher.scene).to_contain_text("The feast was ended early.")
    watcher.button("Show a way to three stars").click()
    expect(watcher.page.get_by_role("dialog")).to_contain_text("is content!")
    assert_accessible(watcher.page)

    watcher.page.goto(f"/rooms/{ann.room['id']}/replay?at=3")
    expect(watcher.target({"kind": "forage", "spot": 4})).to_contain_text(re.compile("chosen by .?Ann"))
    watcher.page.get_by_role("radio", name="Bo", exact=True).check()
    expect(watcher.clues).to_contain_text(re.compile("Bo.?’s clue"))
    expect(watcher.scene).not_to_contain_text("chosen by")


def test_nobody_waits_for_a_slow_player_with_a_clock_or_without(visitor, start_server):
    server = start_server(command=time_travel.COMMAND)
    page, slow = old_hand(visitor, "Ann", server=server), old_hand(visitor, "Bo", server=server, width=PHONE)
    ann = host_feast(page, seats=2)
    bo = FeastPage(slow, ann.room)
    join_by_link(slow, ann.room)
    ann.choose("forage", spot=3)
    expect(ann.button("Pin choice")).to_be_visible()
    expect(ann.button("Play on")).to_have_count(0)

    time_travel.skip(server, 61)
    for each in (page, slow):
        open_room(each, ann.room)
    expect(bo.prompt).to_contain_text("Now the others may have a bot choose for you.")
    ann.button("Play on").click()
    ann.expect_round(2)
    ann.choose("rest")
    bo.expect_round(3)
    bo.button("I’m back").click()
    expect(ann.baskets.last).to_contain_text("still choosing")

    timed = host_feast(page, seats=2, clock=120)
    server.guest("Cy").join(timed.room)
    expect(timed.scene.get_by_role("timer")).to_be_visible()
    time_travel.skip(server, 121)
    open_room(page, timed.room)
    timed.expect_round(2)
    expect(timed.prompt).to_contain_text("A bot chose for you and")


def test_a_full_table_and_the_rules_fit_every_screen(visitor):
    page = old_hand(visitor, "Ann")
    feast = host_feast(page, seats=6, difficulty="hard", clock=120)
    feast.button("Play with 5 bots").click()
    feast.choose("forage", spot=3)
    feast.skip_telling()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for control in feast.scene.get_by_role("button").all():
            expect(control).to_be_in_viewport(ratio=0.99)
        assert_no_sideways_scroll(page)

    page.set_viewport_size({"width": 320, "height": 568})
    feast.button("Rules").click()
    expect(page.get_by_role("dialog").get_by_role("listitem").last).to_be_in_viewport(ratio=0.99)


def test_a_pin_is_a_full_size_target_and_is_spent_only_when_confirmed(visitor, server):
    feast = host_feast(
        old_hand(visitor, "Ann", viewport={"width": 375, "height": 667}, has_touch=True), seats=2
    )
    page = feast.page
    server.guest("Bo").join(feast.room)
    feast.choose("forage", spot=3)
    pins = feast.state["pins"]
    for name in ("Pin a clue", "Pin choice"):
        assert min(feast.button(name).bounding_box()[side] for side in ("width", "height")) >= 44
        expect(feast.button(name)).to_be_in_viewport(ratio=1)
        feast.button(name).dblclick()
        expect(page.get_by_role("dialog")).to_contain_text(f"one of the team’s {pins} pins")
        assert_sound(page)
        press(page, "Cancel")
    assert feast.state["pins"] == pins

    clue = feast.state["clues"][-1]["text"]
    feast.button("Pin a clue").click()
    page.get_by_role("radio", name=clue).check()
    press(page, "Spend a pin")
    expect(feast.clues.get_by_role("img", name="Pinned by")).to_be_visible()
    assert ([card["text"] for card in feast.state["pinned"]], feast.state["pins"]) == ([clue], pins - 1)


def test_a_lost_feast_shows_the_round_at_fault_and_a_better_line(visitor, server, width):
    feast = host_feast(old_hand(visitor, "Ann", width=width))
    ann = bot_of(feast.page, server)
    while (state := ann.state(feast.room))["status"] == "playing":
        ann.play(feast.room, state["choices"][-1])
    slip = ann.get(f"festival/rooms/{feast.room['id']}/review").json()["slip"]
    open_room(feast.page, feast.room)
    review = feast.scene.get_by_role("region", name="Review")
    expect(review).to_contain_text(f"Round {slip['round']} mattered most")
    assert_sound(feast.page)
    press(feast.page, "Show how it goes on")
    expect(feast.page.get_by_role("dialog").get_by_role("heading", level=3)).to_have_count(len(slip["line"]))
