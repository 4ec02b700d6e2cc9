"""The trail and the endgame run, as a newcomer meets them."""

import re

from playwright.sync_api import expect

from tests.browser.spilled_table import area_button, button, ending, play_out, wait_for_turn, win_by_hints
from tests.browser.support import (
    PHONE,
    assert_accessible,
    assert_sound,
    bot_of,
    host_room,
    join_by_link,
    press,
    room_id,
    wait_until_live,
)


def test_a_stranger_walks_the_trail(visitor, server):
    page = visitor(width=PHONE)
    page.goto("/trail")
    expect(page.locator(".sp-stone")).to_have_count(30)
    assert_sound(page)
    page.get_by_role("button", name="Begin").click()
    expect(page.locator("[data-brief]")).to_contain_text("Crocodile gathers only while it is alone.")

    play_out(page, server, min)
    expect(page.get_by_role("region", name="Post-mortem")).to_contain_text("lost on day 6")
    button(page, "Try again").click()
    play_out(page, server, max, turn=3)
    expect(ending(page).get_by_role("img", name="2 of 3 stars")).to_be_visible()
    expect(ending(page)).to_contain_text("Crocodile had the Jungle to itself")
    assert_accessible(page)
    button(page, "Next lesson").click()
    expect(page.locator("[data-brief]")).to_contain_text("Goose fills every free place")

    page.goto("/trail")
    expect(page.locator(".sp-trailhead")).to_contain_text("1 of 30 lessons, 2 of 90 stars")
    page.get_by_role("button", name="Read your partner").click()
    expect(page.locator("[data-brief]")).to_contain_text("The bot shows you its Goose.")
    for turn, slot, index in ((0, 1, 0), (2, 0, 1)):
        expect(page.locator(f".sp-hands[data-mine][data-turn='{turn}']")).to_be_visible()
        page.locator(".sp-own").get_by_role("button").nth(slot).click()
        area_button(page, index).click()
        area_button(page, index).click()
    expect(ending(page).get_by_role("img", name="3 of 3 stars")).to_be_visible()


def test_the_next_lesson_takes_a_friend_along(visitor, server):
    ann, bo = visitor("Ann"), visitor("Bo", width=PHONE)
    room = host_room(ann, "spilled", {"lesson": "crocodile-alone", "mode": "free"}, "unlisted")
    join_by_link(bo, room)
    play_out(ann, server, max)
    expect(ending(bo)).to_contain_text("Your host can take you all to the next lesson.")
    button(ann, "Next lesson").click()
    bo.get_by_role("link", name="Go now").click()
    for page in (ann, bo):
        expect(page.locator("[data-brief]")).to_contain_text("Goose fills every free place")
    assert room_id(ann) == room_id(bo)


def test_a_run_survives_a_second_tab_and_explains_its_miss(visitor, server):
    page = visitor(theme="dark")
    page.goto("/run")
    page.get_by_role("button", name="Start a run").click()
    wait_for_turn(page, 0)
    expect(button(page, "Hint")).to_have_count(0)
    play_out(page, server, max)
    expect(ending(page)).to_contain_text("One down!")
    button(page, "Next position").click()
    expect(page.locator(".sp-labels")).to_have_text("Endgame 2")

    tab = page.context.new_page()
    tab.goto("/run")
    tab.get_by_role("button", name="Carry on at position 2").click()
    assert room_id(tab) == room_id(page)
    play_out(tab, server, min)
    expect(ending(page)).to_contain_text("The run ended at position 2, with 1 win.")
    expect(ending(page).locator("dd")).to_have_text(["1", "1"])
    expect(page.get_by_role("region", name="Post-mortem")).to_contain_text("lost on day 6")
    assert_accessible(page)


def test_a_lessons_solution_keeps_its_days_and_it_is_offered_no_lobby(visitor, server):
    page = visitor()
    page.goto("/trail")
    page.get_by_role("button", name="Begin").click()
    play_out(page, server, min)
    expect(page.get_by_role("switch", name="List in the lobby")).to_have_count(0)
    press(page, "Watch a solution")
    caption = page.get_by_role("dialog", name="A solution").get_by_role("status")
    expect(caption).to_have_text("The morning of day 6")
    for day in (6, 7):
        press(page, "Next day")
        expect(caption).to_contain_text(f"Day {day}:")


def test_leaving_or_forking_says_first_that_it_ends_a_run(visitor, server):
    page = visitor(width=PHONE)
    page.goto("/run")
    press(page, "Start a run")
    play_out(page, server, max)
    button(page, "Next position").click()
    expect(page.locator(".sp-labels")).to_have_text("Endgame 2")
    warning = "This ends your endgame run, with 1 win."

    press(page, "Leave")
    expect(page.get_by_role("dialog")).to_contain_text(warning)
    press(page, "Stay")
    page.get_by_role("link", name="Replay").click()
    press(page, "Fork from here and play on")
    expect(page.get_by_role("dialog")).to_contain_text(warning)
    assert page.request.get("/api/v1/spilled/run").json()["solved"] == 1
    press(page, "Fork anyway")
    wait_until_live(page)
    page.goto("/run")
    expect(page.get_by_role("button", name="Start a run")).to_be_visible()


def test_the_tutorial_leads_to_the_trail(visitor, server):
    page = visitor("Ann", width=PHONE)
    room = host_room(page, "spilled", {"tutorial": True})
    win_by_hints(bot_of(page, server), room)
    onward = ending(page).get_by_role("link", name="On to the trail")
    expect(onward).to_have_class(re.compile("primary"))
    onward.click()
    expect(page.get_by_role("button", name="Begin")).to_be_visible()
