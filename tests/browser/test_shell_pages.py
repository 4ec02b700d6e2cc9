"""Home, the lobby, TV and My games."""

import json
import re
import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.support import PHONE, host_room, room_id, wait_for_event, wait_until_live
from tests.browser.support_games import CLOSE, close_as, festival, journal, players, won_puzzle

PASSWORD = "moss on the north side"


def cards(scope):
    return scope.locator(".room-card")


def submit_login(page, username, password):
    page.get_by_role("textbox", name="Username").fill(username)
    page.get_by_label("Password", exact=True).fill(password)
    for again in page.get_by_label("Type it again").all():
        again.fill(password)
    page.keyboard.press("Enter")


@pytest.mark.parametrize(("offer", "game"), [("Deal a puzzle", "spilled"), ("Try it alone", "festival")])
def test_a_stranger_is_playing_after_one_click_and_can_resume(visitor, server, offer, game):
    page = visitor()
    page.goto("/")
    page.get_by_role("button", name=offer).click()
    wait_until_live(page)
    room = room_id(page)
    assert [server.stranger().room(room)[field] for field in ("game", "visibility")] == [game, "unlisted"]
    expect(players(page)).to_contain_text("you · host")

    page.get_by_role("link", name="Toadstool").click()
    page.get_by_role("link", name="Resume").click()
    assert room_id(page) == room


def test_a_private_room_is_hidden_from_others(visitor):
    owner, other = visitor(), visitor()
    owner.goto("/more")
    owner.get_by_role("radio", name="Private").check()
    owner.reload()
    owner.locator(".start-card").last.locator(".button.primary").click()

    other.goto(f"/rooms/{room_id(owner)}")
    expect(other.get_by_role("heading", name="No room to be seen")).to_be_visible()


def test_the_lobby_and_tv_follow_a_server_from_empty_to_busy(visitor, start_server):
    server = start_server()
    lobby, tv, bo = visitor(server=server), visitor(server=server), server.guest("Bo")
    tv.clock.install()
    lobby.goto("/lobby")
    tv.goto("/tv")
    expect(lobby.get_by_text("No public game has been played yet")).to_be_visible()
    expect(tv.get_by_role("heading", name="The wood is quiet")).to_be_visible()

    first = festival(bo, forages=1)
    festival(bo, visibility="unlisted")
    expect(cards(lobby)).to_have_text([re.compile("Mushroom Festival.*Live.*Bo")])
    wait_for_event(tv, 1)
    festival(server.guest("Cy"), forages=3)
    bo.play(first, CLOSE)
    wait_for_event(tv, 2)
    expect(tv.get_by_text("Moving on")).to_be_visible()
    tv.clock.fast_forward(6_000)
    expect(players(tv)).to_contain_text("Cy")

    for _ in range(10):
        festival(bo)
    won_puzzle(bo)
    expect(cards(lobby).first).to_contain_text("Won")
    lobby.get_by_role("button", name="Older").click()
    expect(cards(lobby)).to_have_text([re.compile("Cy")])
    lobby.get_by_role("radio", name="Finished", exact=True).check()
    expect(cards(lobby)).to_have_count(2)
    lobby.get_by_role("radio", name="Mushroom Festival").check()
    lobby.reload()
    expect(cards(lobby)).to_have_text([re.compile("Closed")])


def test_an_account_keeps_games_across_devices_until_it_is_deleted(visitor, server):
    visitor.allow("status of 401")
    laptop, phone, username = visitor("Ann"), visitor(width=PHONE), f"ann-{uuid.uuid4().hex[:8]}"
    close_as(laptop, host_room(laptop, "festival"))
    room = host_room(laptop, "festival")
    laptop.goto("/me")
    laptop.get_by_role("button", name="Take a username").click()
    submit_login(laptop, username, PASSWORD)
    laptop.get_by_role("button", name="Done").click()
    expect(laptop.get_by_text(f"Logged in as {username}")).to_be_visible()

    phone.goto("/")
    phone.get_by_role("button", name="Menu").click()
    phone.get_by_role("link", name="My games").click()
    phone.get_by_role("button", name="Log in").click()
    submit_login(phone, username, "a wrong guess")
    expect(phone.get_by_role("alert")).to_contain_text("do not match")
    submit_login(phone, username, PASSWORD)
    expect(cards(phone.get_by_role("region", name="History"))).to_have_count(1)
    cards(phone.get_by_role("region", name="Carry on")).click()
    expect(players(phone)).to_contain_text("you · host")

    laptop.get_by_role("button", name="Delete account").click()
    laptop.get_by_label("Password", exact=True).fill(PASSWORD)
    laptop.get_by_role("button", name="Delete for ever").click()
    expect(laptop.get_by_role("heading", name="Your basket is empty")).to_be_visible()
    expect(phone.locator(".room")).to_have_attribute("data-seated", "false")
    expect(journal(phone).last).not_to_contain_text("Ann")
    assert server.stranger().get(f"rooms/{room['id']}/audit").json()["sound"]


def test_logging_out_takes_the_seat_from_an_open_tab(visitor):
    playing = visitor("Ann")
    host_room(playing, "festival")
    account = playing.context.new_page()
    account.goto("/me")
    visitor.allow("status of 401")  # either tab may have a read on its way
    account.get_by_role("button", name="Log out").click()
    account.get_by_role("button", name="Log out anyway").click()
    expect(playing.locator(".room")).to_have_attribute("data-seated", "false")


def test_the_theme_switch_overrides_the_system_and_is_remembered(visitor):
    page = visitor(theme="light")
    page.goto("/verify")
    page.get_by_role("button", name="Switch to the dark theme").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.get_by_role("button", name="Switch to the light theme").click()
    expect(page.locator("html")).to_have_css("color-scheme", "light dark")


def test_going_offline_is_explained_and_can_be_recovered_from(visitor):
    visitor.allow_outage()
    page = visitor()
    page.goto("/lobby")
    page.get_by_role("radio", name="Finished", exact=True).wait_for()
    page.context.set_offline(True)
    page.get_by_role("radio", name="Finished", exact=True).check()
    expect(page.get_by_text("You are offline")).to_be_visible()
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()

    page.context.set_offline(False)
    expect(page.get_by_text("You are offline")).to_be_hidden()
    expect(page.get_by_text("The server cannot be reached")).to_be_hidden()


def test_a_game_with_no_front_end_gets_a_plain_board(visitor, third_game_server):
    page = visitor("Ann", server=third_game_server)
    room = host_room(page, "dip", {"goal": 1})
    for action in ["dip", '{"type": "forage"}']:
        page.get_by_role("textbox", name="Your action").fill(action)
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("JSON" if action == "dip" else "must be one of")
    page.get_by_role("textbox", name="Your action").fill('{"type": "dip"}')
    page.keyboard.press("Enter")

    expect(journal(page).first).to_have_text("Ann: dip")
    assert json.loads(page.locator(".stage pre").inner_text()) == third_game_server.stranger().state(room)
    page.goto("/lobby")
    expect(cards(page)).to_contain_text("Won")
