"""Hands, as people play it: two friends, one with bots, and a table that someone leaves."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands_table import dealt_cards, hands_room, others, play_first, shelve
from tests.browser.spilled_table import (
    button,
    card,
    ending,
    helper,
    journal,
    play,
    prompt,
    wait_for_turn,
)
from tests.browser.support import (
    PHONE,
    announcements,
    assert_accessible,
    assert_sound,
    join_by_link,
    open_room,
    room_id,
)
from tests.spilled.hands.support import CARDS
from tests.support.server import patched

AREAS = {"beach": 18, "canyon": 19, "jungle": 13}
IMPATIENT = "from toadstool_games.spilled.hands import places; places.PATIENCE = 0"
RECORD_DAYS = """
window.watched = [];
new MutationObserver(() => {
  const heading = document.querySelector(".sp-narration")?.previousSibling.textContent;
  if (heading && !watched.includes(heading)) watched.push(heading);
}).observe(document.body, {subtree: true, childList: true, characterData: true});
"""


def test_two_friends_play_a_whole_game_and_learn_what_lost_it(visitor, server, tmp_path):
    shelve(server, CARDS, AREAS, sizes=(2, 2))
    ann, bo, watcher = visitor("Ann"), visitor("Bo", width=PHONE, theme="dark"), visitor()
    room = hands_room(ann, 2)
    expect(ann.get_by_role("heading", name="Waiting for one more player")).to_be_visible()
    assert_accessible(ann)
    join_by_link(bo, room)
    open_room(watcher, room)
    expect(others(watcher)).to_contain_text(["Holds 4 hidden cards"] * 2)
    expect(others(ann)).to_contain_text("Holds 4 hidden cards. Plays on day 2, on day 4 and on day 6. Can")

    # A card that is shown is noticed, and does not disturb a move that is half made.
    card(ann, 0).press("Enter")
    ann.keyboard.press("Enter")
    expect(prompt(ann)).to_contain_text("Preview")
    button(bo, "Show").tap()
    bo.get_by_role("group", name="Your cards").get_by_role("button", name="Goose").tap()
    assert_accessible(bo)
    button(bo, "Show Goose to everyone").tap()
    expect(ann.locator(".sp-spotlight")).to_contain_text("Goose")
    expect(announcements(ann)).to_contain_text(re.compile("Bo.? shows Goose"))
    expect(others(watcher).last).to_contain_text("Holds Goose and 3 hidden cards")
    expect(button(bo, "Show")).to_be_disabled()
    ann.keyboard.press("Enter")
    wait_for_turn(ann, 1)
    expect(ann.get_by_text("No table talk until")).to_be_visible()
    assert_accessible(ann)

    for turn in range(1, 7):
        page = (ann, bo)[turn % 2]
        expect(prompt(page)).to_contain_text("Your day")
        card(page, 0).press("Escape")
        play_first(page)
    for page in (ann, bo):
        expect(dealt_cards(page)).to_have_count(8)
        page.locator(".sp-findings").wait_for(timeout=120_000)
        expect(page.locator(".sp-diagnosis h3")).to_have_text(
            re.compile(r"(slipped away|Bad luck) on day \d")
        )
        expect(page.get_by_role("list", name="Day by day").locator("summary")).to_have_count(7)
        assert_sound(page)
    button(ann, "Watch a solution").click()
    button(ann, "Next day").click()
    expect(ann.get_by_role("dialog").get_by_role("status")).to_have_text(re.compile(r"Day 1: \w+ to the \w+"))
    ann.keyboard.press("Escape")

    file = tmp_path / "replay.html"
    file.write_bytes(watcher.request.get(f"/api/v1/rooms/{room['id']}/replay.html").body())
    watcher.goto(file.as_uri())
    expect(watcher.locator(".sp-hands")).to_be_visible()
    for key in ("End", "ArrowLeft", "ArrowLeft"):  # back past the revealed secret and the last day
        watcher.keyboard.press(key)
    expect(others(watcher).first).to_contain_text("Holds Rhino. Plays today.")
    watcher.get_by_role("radio", name="Bo").check()
    expect(others(watcher)).to_contain_text("Holds 1 hidden card")
    expect(watcher.locator(".sp-own")).to_contain_text("Sheep")

    button(bo, "Try this deal again").tap()
    expect(prompt(bo)).to_contain_text(re.compile("Ann.?.s day"))
    ann.get_by_role("link", name="Go now").click()
    expect(prompt(ann)).to_contain_text("Your day")
    assert room_id(ann) == room_id(bo) != room["id"]


@pytest.mark.quick
def test_one_person_is_playing_with_bots_in_three_presses_and_watches_each_of_their_days(visitor, server):
    shelve(server, CARDS, {"beach": 2, "canyon": 2, "jungle": 2}, sizes=(3,))
    page = visitor(width=PHONE, motion=True)
    page.goto("/")
    page.get_by_role("region", name="Hands").get_by_role("button", name="Play with friends").tap()
    page.get_by_role("dialog").get_by_role("radio", name="3").check()
    page.get_by_role("button", name="Set the table").tap()
    button(page, "Play with 2 bots").tap()
    expect(prompt(page)).to_contain_text("Your day")

    page.evaluate(RECORD_DAYS)
    play(page, 0, 0)
    page.wait_for_function("() => watched.length === 3")
    assert [heading[:5] for heading in page.evaluate("watched")] == ["Day 1", "Day 2", "Day 3"]
    page.emulate_media(reduced_motion="reduce")
    while True:
        expect(page.locator(".sp-ending, .sp-hands[data-mine]")).to_be_visible()
        if ending(page).is_visible():
            break
        play_first(page)
    expect(ending(page)).to_contain_text("What a team!")
    expect(journal(page)).to_contain_text("Every card is turned over")

    page.get_by_role("switch", name="List in the lobby").tap()
    expect(page.get_by_role("switch", name="List in the lobby")).to_be_checked()
    page.goto("/lobby")
    expect(page.locator(".room-card").first).to_contain_text("Easy for 3, won on day")


def test_a_table_carries_on_without_those_who_go_until_the_host_ends_it(visitor, start_server):
    server = start_server(command=patched(IMPATIENT))
    shelve(server, CARDS, AREAS, sizes=(3,))
    ann, bo = visitor("Ann", server=server), visitor("Bo", server=server, width=PHONE)
    room = hands_room(ann, 3)
    join_by_link(bo, room)
    cy = helper(server, room, "Cy")
    play_first(ann)

    button(ann, "Let a bot play this day").click()
    expect(journal(bo)).to_contain_text("Day 2: a stand-in sends")
    bo.get_by_role("button", name="m back").tap()
    expect(journal(ann)).to_contain_text(re.compile("Bo.? is back"))

    # A card that is chosen before the day comes stays chosen.
    card(ann, 1).click()
    button(ann, "Gone for good?").click()
    assert_accessible(ann)
    button(ann, "Give their hand to a bot").click()
    expect(others(bo).first).to_contain_text("(bot)")
    assert cy.room(room["id"])["seat"] is None
    ann.mouse.move(0, 0)  # over an area, the prompt would show a preview instead
    expect(prompt(ann)).to_contain_text("Choose an area for")
    expect(card(ann, 1)).to_have_attribute("aria-pressed", "true")
    play_first(ann)

    with visitor.losing(bo, room["id"], 403):
        bo.get_by_role("button", name="Leave").click()
        bo.get_by_role("dialog").get_by_role("button", name="Leave").click()
        expect(bo.locator(".room[data-seated=true]")).to_have_count(0)
    expect(prompt(ann)).to_contain_text("place is free")
    expect(button(ann, "Seat a bot")).to_be_visible()
    button(ann, "End the game…").click()
    button(ann, "End it").click()
    expect(ending(ann)).to_contain_text("Ended early")
    expect(dealt_cards(ann)).to_have_count(8)


def test_the_last_to_join_hands_is_briefed_until_they_have_read_it_or_played(visitor, server):
    shelve(server, CARDS, AREAS, sizes=(2,))
    ann, bo = visitor("Ann"), visitor("Bo", viewport={"width": 375, "height": 667}, has_touch=True)
    room = hands_room(ann, 2)
    join_by_link(bo, room)
    briefings = [page.get_by_role("note", name="Before you play") for page in (ann, bo)]
    expect(briefings[1]).to_contain_text(re.compile("win or lose together.*to yourself"))
    for needed in (briefings[1], card(bo, 0)):
        expect(needed).to_be_in_viewport(ratio=1)
    assert_sound(bo)

    play_first(ann)
    expect(briefings[0]).to_have_count(0)
    open_room(bo, room)
    briefings[1].get_by_role("button", name="Got it").tap()
    open_room(bo, room)
    expect(card(bo, 0)).to_be_visible()
    expect(briefings[1]).to_have_count(0)
