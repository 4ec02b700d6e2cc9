"""One device for several people, several tabs for one, and replies that never arrive."""

import re
import uuid

import httpx
from playwright.sync_api import expect

from tests.browser.support import (
    PHONE,
    assert_sound,
    bot_of,
    host_room,
    post,
    press,
    room_id,
    wait_until_live,
)
from tests.support.bot import ok

PASSWORD = "damp woodland floor"


def new_account(server, name):
    login = {"username": f"hazel-{uuid.uuid4().hex[:8]}", "password": PASSWORD}
    ok(server.guest(name).post("account", login))
    return login


def expect_player(page, name):
    expect(page.get_by_role("region", name="Your account").get_by_role("heading").first).to_have_text(name)


def carry_on_as(page, name):
    page.get_by_role("button", name=f"Carry on as {name}").click()


def lose_next_reply(page, path):
    """The server gets the request from another client, so that not even a cookie reaches the browser."""

    lost = []

    def lose(route):
        request = route.request
        if lost or request.method != "POST":
            return route.fallback()
        lost.append(request)
        httpx.post(request.url, content=request.post_data, headers=request.all_headers()).raise_for_status()
        return route.abort()

    page.route(re.compile(f"/api/v1/{path}$"), lose)


def test_people_take_turns_at_a_tablet_and_one_is_forgotten(visitor, server, width):
    tablet, hazel = visitor("Ann", width=width), new_account(server, "Hazel")
    post(tablet, "rooms", {"game": "spilled", "options": {"mode": "hands", "seats": 2}})
    tablet.goto("/me")
    press(tablet, "Log in")
    tablet.get_by_label("Username").fill(hazel["username"])
    tablet.get_by_label("Password", exact=True).fill(PASSWORD)
    tablet.get_by_label("I have been playing here as Ann").uncheck()
    assert_sound(tablet)
    tablet.keyboard.press("Enter")
    expect_player(tablet, "Hazel")
    expect(tablet.get_by_text("You have no unfinished game")).to_be_visible()

    press(tablet, "Switch player")
    expect(tablet.get_by_role("dialog")).to_contain_text("Hazel is logged out")
    assert_sound(tablet)
    carry_on_as(tablet, "Ann")
    expect_player(tablet, "Ann")
    expect(tablet.get_by_role("region", name="Carry on").get_by_role("heading", level=3)).to_have_text(
        "Hands"
    )

    press(tablet, "Switch player")
    press(tablet, "Someone else")
    expect(tablet.get_by_role("button", name="Carry on as")).to_have_text([re.compile("Ann")])
    assert_sound(tablet)
    press(tablet, "Forget Ann")
    press(tablet, "Forget")
    expect(tablet.get_by_role("region", name="Played here before")).to_be_hidden()


def test_an_invite_asks_who_is_playing_but_a_reload_does_not(visitor, server, width):
    host, tablet = server.guest("Bo"), visitor("Ann", width=width)
    room = host.create("festival", visibility="private")

    def follow_invite():
        tablet.goto("/lobby")
        tablet.goto(f"/rooms/{room['id']}#invite={room['invite']}")

    def expect_seat(number):
        expect(tablet.get_by_role("dialog")).to_be_hidden()
        expect(tablet.locator(".room[data-seated=true][data-link=live]")).to_be_visible()
        assert bot_of(tablet, server).room(room)["seat"] == number

    follow_invite()
    carry_on_as(tablet, "Ann")
    expect_seat(1)
    tablet.reload()
    expect_seat(1)

    follow_invite()
    with visitor.losing(tablet, room["id"], 404):
        press(tablet, "Someone else")
        tablet.get_by_role("textbox", name="Your name").fill("Ben")
        press(tablet, "Take a seat")
        expect_seat(2)

    follow_invite()
    expect(tablet.get_by_role("button", name="Carry on as Ben")).to_be_focused()
    assert_sound(tablet)
    with visitor.losing(tablet, room["id"], 404):
        carry_on_as(tablet, "Ann")
        expect_seat(1)
    assert [player["name"] for player in host.room(room)["players"]] == ["Bo", "Ann", "Ben"]


def test_a_guest_moves_from_a_chat_apps_browser_to_their_own(visitor):
    chat_app, own = visitor("Ann", width=PHONE), visitor("Ben", width=PHONE)
    room = post(chat_app, "rooms", {"game": "festival", "visibility": "private"})
    chat_app.goto("/me")
    with chat_app.expect_response("**/session/device") as reply:
        press(chat_app, "Use another device")
    chat_app.get_by_text("Show the QR code").click()
    assert_sound(chat_app)

    link = reply.value.json()["link"]
    own.goto(f"{link}.")  # as a sentence leaves it
    expect(own.get_by_role("heading", name="Carry on here as Ann?")).to_be_visible()
    assert_sound(own)
    press(own, "Use this device")
    expect_player(own, "Ann")
    own.goto(f"/rooms/{room['id']}")
    expect(own.locator(".room[data-seated=true]")).to_be_visible()

    visitor.allow("status of 403.*/device/knock")
    own.goto(link)
    expect(own.get_by_role("heading", name="This link no longer works")).to_be_visible()


def test_a_tab_that_has_not_heard_of_a_login_cannot_erase_the_account(visitor, server, width):
    tab, hazel = visitor("Ann", width=width), new_account(server, "Hazel")
    tab.goto("/me")
    press(tab, "Delete account")
    expect(tab.get_by_text("You have no unfinished game")).to_be_visible()
    tab.wait_for_load_state("networkidle")
    post(tab, "session/login", hazel)

    visitor.allow("status of 409.*/account")
    press(tab, "Delete for ever")
    expect(tab.get_by_role("alert")).to_contain_text(re.compile("That was not done.*You are now Hazel"))
    expect_player(tab, "Hazel")
    assert_sound(tab)
    press(tab, "Delete account")
    expect(tab.get_by_role("dialog")).to_contain_text(hazel["username"])
    expect(tab.get_by_label("Password", exact=True)).to_be_focused()


def test_a_game_in_another_tab_follows_a_switch_and_says_so(visitor):
    playing = visitor("Ann")
    room = host_room(playing, "festival")
    other = playing.context.new_page()
    other.goto("/me")
    press(other, "Switch player")
    with visitor.losing(playing, room["id"], 401):
        press(other, "Someone else")
        expect(playing.get_by_text("Nobody is signed in now")).to_be_visible()
    expect(playing.locator(".room[data-seated=false]")).to_be_visible()
    carry_on_as(other, "Ann")
    expect(playing.get_by_text("You are now Ann")).to_be_visible()
    expect(playing.locator(".room[data-seated=true]")).to_be_visible()


def test_a_second_press_after_a_lost_reply_opens_no_second_room(visitor, server):
    visitor.allow_outage()
    ann = visitor()
    ann.goto("/more")
    start = ann.get_by_role("button", name="Deal a puzzle")
    for path in ("session", "rooms"):
        ann.wait_for_load_state("networkidle")
        lose_next_reply(ann, path)
        with ann.expect_event("requestfailed"):
            start.click()
        expect(ann.get_by_role("alert")).to_contain_text("cannot be reached")
    start.click()
    opened = room_id(ann)
    wait_until_live(ann)
    assert [room["id"] for room in ok(bot_of(ann, server).get("me/rooms"))["results"]] == [opened]
    expect(ann.get_by_text("The player in this browser has changed")).to_be_hidden()


def test_a_lost_reply_about_its_bot_still_leads_to_the_room(visitor):
    visitor.allow_outage()
    ann = visitor()
    ann.goto("/")
    lose_next_reply(ann, "rooms/.*/bots")
    press(ann, "Try it with a bot")
    expect(ann.get_by_role("region", name="Players")).to_contain_text("Sprout")


def test_a_second_press_after_a_lost_first_join_takes_no_second_seat(visitor, server):
    visitor.allow_outage()
    host, ann = server.guest("Bo"), visitor()
    room = host.create("festival", visibility="private")
    ann.goto(f"/rooms/{room['id']}#invite={room['invite']}")
    ann.get_by_role("textbox", name="Your name").fill("Ann")
    lose_next_reply(ann, "rooms/.*/join")
    press(ann, "Take a seat")
    expect(ann.get_by_role("alert")).to_contain_text("cannot be reached")
    press(ann, "Take a seat")
    expect(ann.locator(".room[data-seated=true][data-link=live]")).to_be_visible()
    assert [player["name"] for player in host.room(room)["players"]] == ["Bo", "Ann"]
