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
    press,
    room_id,
    wait_until_live,
)
from tests.browser.support_games import players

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
    expect(button(bo, "Change level…")).to_have_count(0)

    button(ann, "Change level…").click()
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
    expect(late).to_have_url(re.compile(second["id"]))
    assert bot.state(first)["seats"] == [0, 1, 2]

    # The first game is a record now, and its link leads on.
    open_room(bo, first)
    expect(ending(bo)).to_be_visible()
    expect(button(bo, "Retry")).to_have_count(0)
    expect(bo.get_by_role("link", name="Go to the current one")).to_be_visible()
    join_by_link(bo, first)
    expect(bo).to_have_url(re.compile(second["id"]))


def test_one_link_takes_a_team_with_a_bench_from_hands_to_feast(visitor, server):
    ann, eve = visitor(""), visitor(width=PHONE)
    room = host_room(ann, "spilled", {"mode": "hands", "seats": 4}, "unlisted")
    press(ann, "Invite players")
    ann.get_by_label("What do your friends call you?").fill("Ann")
    link = ann.get_by_role("textbox", name="Invite link")
    link.click()
    expect(players(ann)).to_contain_text("Ann")
    assert link.input_value() == server.url + room["link"]
    for name in ("Bo", "Cy", "Di"):
        server.guest(name).join(room)
    expect(ann.get_by_role("dialog", name="Invite players")).to_be_hidden()

    eve.goto(room["link"])
    expect(eve.get_by_role("dialog")).to_contain_text(re.compile("Join Ann, Bo, Cy and Di at Hands.*bench"))
    join_by_link(eve, room, "Eve", seated=False)
    expect(eve.get_by_text("You are on the bench.")).to_be_visible()
    expect(ann.get_by_role("list", name="On the bench")).to_contain_text(re.compile("Eve.*here"))
    assert_sound(ann, eve)

    press(ann, "End game")
    press(ann, "End it")
    expect(eve.get_by_role("button", name="Pick another game…")).to_have_count(0)
    press(ann, "Pick another game…")
    picker = ann.get_by_role("dialog", name="Pick the next game")
    picker.get_by_role("radio", name="Hands").check()
    expect(picker).to_contain_text("1 player will watch from the bench")
    picker.get_by_role("radio", name="Feast").check()
    assert_accessible(ann)
    press(ann, "Start it")
    eve.get_by_role("link", name="Go now").click()
    for page in (ann, eve):
        expect(page.get_by_role("heading", name="Feast", level=1)).to_be_visible()
    expect(eve.locator(".room[data-seated=true]")).to_be_visible()

    eve.goto("/me")
    eve.get_by_role("link", name="With Ann, Bo, Cy and Di").click()
    expect(eve.get_by_role("region", name="Games").get_by_role("listitem")).to_have_count(2)
    expect(eve.get_by_role("textbox", name="Invite link")).to_have_value(server.url + room["link"])
    assert_sound(eve)
    press(eve, "Go to the game")
    expect(eve.locator(".room[data-seated=true]")).to_be_visible()


def test_the_host_hands_a_seat_to_another_browser_and_swaps_with_the_bench(visitor, server):
    ann, bo = visitor("Ann", width=PHONE), visitor()
    room = host_room(ann, "festival", {"preset": "feast", "seats": 2}, "private")
    server.guest("Bo").join(room)  # in a chat app's own browser
    join_by_link(bo, room, "Bo", seated=False)
    expect(ann.get_by_text("is on the bench, and waiting for a seat.")).to_be_attached()
    press(bo, "One of these seats is mine")
    bo.get_by_role("radio", name="Bo (1)").check()
    assert_accessible(bo)
    press(bo, "Ask the host")
    press(ann, "Hand it over")
    expect(bo.locator(".room[data-seated=true]")).to_be_visible()
    expect(players(ann).get_by_role("listitem")).to_have_count(2)

    with visitor.losing(bo, room["id"], 403):
        ann.get_by_role("button", name="Remove Bo").click()
        press(ann, "Move them to the bench")
        expect(bo.get_by_text("You are on the bench.")).to_be_visible()
    press(bo, "Take the free place")
    expect(bo.locator(".room[data-seated=true]")).to_be_visible()


def test_a_second_person_at_one_device_gets_a_seat_of_their_own(visitor, server):
    tablet, host = visitor("Ann"), server.guest("Cy")
    room = host.create("festival", visibility="private")
    join_by_link(tablet, room)
    tablet.goto("/")
    tablet.goto(room["link"])
    expect(tablet.get_by_role("button", name="Carry on as Ann")).to_be_visible()
    expect(tablet.get_by_role("heading", name="An invitation")).to_be_attached()  # and not Ann's view
    join_by_link(tablet, room, "Ben")
    assert [player["name"] for player in host.room(room)["players"]] == ["Cy", "Ann", "Ben"]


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
    join_by_link(late, room, seated=False)
    expect(ending(bo)).to_contain_text("A clean win!")
    expect(ending(ann)).to_contain_text("Won on day 7 as practice.")
    expect(late.get_by_text("This game ended without you")).to_be_visible()

    with visitor.losing(ann, room["id"], 403):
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
