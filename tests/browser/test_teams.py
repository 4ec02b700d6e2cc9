"""A team over several games, and what a win is to each of its players."""

import re

from playwright.sync_api import expect

from tests.browser.spilled_table import CLASSIC, CLASSIC_WIN, button, ending, helper, lose, send
from tests.browser.support import (
    PHONE,
    assert_accessible,
    assert_sound,
    host_room,
    join_by_link,
    open_room,
    post,
    room_id,
    wait_until_live,
)

FREE = {**CLASSIC, "mode": "free"}


def field(page):
    return page.get_by_role("textbox", name="Message")


def test_the_team_plays_again_with_its_chat_and_a_latecomer_follows(visitor, server):
    ann, bo, late = visitor("Ann"), visitor("Bo"), visitor("Cy", width=PHONE)
    bo.clock.install()
    first = host_room(ann, "spilled", FREE, "private")
    join_by_link(bo, first)
    bot = helper(server, first)
    lose(bot, first)
    post(ann, f"rooms/{first['id']}/chat", {"text": "harder?"})
    field(bo).fill("yes, but")
    expect(button(bo, "Play again")).to_be_visible()
    expect(button(bo, "Change the game…")).to_have_count(0)

    button(ann, "Change the game…").click()
    dialog = ann.get_by_role("dialog", name="The next game")
    dialog.get_by_text("Expert", exact=True).click()
    dialog.get_by_text("Take turns", exact=True).click()
    assert_accessible(ann)
    button(ann, "Deal it").click()
    expect(bo.get_by_text("A new game is ready")).to_be_visible()
    bo.clock.fast_forward(5_000)
    for page in (ann, bo):
        expect(page).not_to_have_url(re.compile(first["id"]))
    second = bot.room(room_id(ann))
    assert (second["state"]["difficulty"], second["state"]["awaiting"]["seats"]) == ("expert", [1])
    expect(bo.get_by_role("group", name="Messages")).to_contain_text("Ann harder?")
    expect(field(bo)).to_have_value("yes, but")
    expect(field(bo)).to_be_focused()

    join_by_link(late, first)
    late.get_by_role("link", name="Go to the next game").click()
    expect(late).to_have_url(re.compile(second["id"]))
    expect(late.locator(".room[data-seated=true]")).to_be_visible()

    # Back in the first room, another ending and another press call everyone who is there.
    open_room(bo, first)
    bot.play(first, {"type": "rewind", "turn": bot.state(first)["turn"], "day": 1})
    lose(bot, first)
    bot.post(f"rooms/{first['id']}/rematch")
    bo.get_by_role("link", name="Go now").click()
    expect(bo).to_have_url(re.compile(second["id"]))


def test_practice_is_announced_and_a_private_win_outlasts_the_seat(visitor, server):
    ann, bo, late = visitor("Ann", width=PHONE), visitor("Bo"), visitor("Cy")
    room = host_room(bo, "spilled", FREE, "private")
    post(ann, "rooms", {"game": "spilled", "options": CLASSIC})
    join_by_link(ann, room)
    expect(ann.get_by_text("This is practice.")).to_be_visible()
    expect(bo.get_by_text("This is practice.")).to_have_count(0)
    assert_sound(ann)

    bot = helper(server, room)
    for move in CLASSIC_WIN:
        send(bot, room, move)
    join_by_link(late, room)
    expect(ending(bo)).to_contain_text("A clean win!")
    expect(ending(ann)).to_contain_text("Won on day 7 as practice.")
    expect(ending(late)).to_contain_text("before you sat down")

    visitor.allow_loss_of(room["id"])
    post(ann, f"rooms/{room['id']}/actions", {"id": "bye", "action": {"type": "leave"}})
    ann.goto("/me")
    ann.get_by_role("link", name="won on day 7 as practice").click()
    expect(ann).to_have_url(re.compile("/replay"))
    expect(ann.get_by_role("link", name="Download log")).to_be_visible()


def test_the_dailys_button_resumes_from_a_second_tab_and_after_leaving(visitor):
    page = visitor("Ann")
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("/daily")
        expect(tab.get_by_role("button", name="Play today")).to_be_visible()
    for tab in (page, other):
        tab.get_by_role("button", name="Play today").click()
        wait_until_live(tab)
    mine = room_id(page)
    assert room_id(other) == mine

    post(page, f"rooms/{mine}/actions", {"id": "bye", "action": {"type": "leave"}})
    page.goto("/daily")
    page.get_by_role("button", name="Carry on").click()
    expect(page.locator(".room[data-seated=true]")).to_be_visible()
    assert room_id(page) == mine
