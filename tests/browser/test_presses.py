"""A press shows before the server has heard of it. Each test holds its request back."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.feast_page import host_feast, old_hand
from tests.browser.hands_table import hands_room
from tests.browser.spilled_table import area_button, card, play, send, wait_for_turn
from tests.browser.support import (
    PHONE,
    announcements,
    assert_accessible,
    host_room,
    open_room,
    post,
    wait_for_event,
    wait_until_live,
)
from tests.browser.support_games import CLASSIC_DEAL, FORAGE, WINNING_LINE, forage_button
from tests.support.releases import unpack_acorns
from tests.support.server import Server, patched
from tests.third_game.matches import INSTALL


@pytest.fixture(scope="module")
def server(new_data_dir):
    server = Server(new_data_dir(), command=patched(INSTALL))
    try:
        yield server.start()
    finally:
        server.close()


class HeldActions:
    """Keeps a page's actions from the server until they are released. All else passes."""

    def __init__(self, page):
        self.page = page
        self.held = []
        page.route_web_socket("**/ws/v1/rooms/**", self._connect)

    def _connect(self, socket):
        self.socket, self.upstream = socket, socket.connect_to_server()
        socket.on_message(self._hold)

    def _hold(self, message):
        (self.held.append if json.loads(message)["type"] == "act" else self.upstream.send)(message)

    def release(self):
        action = take(self.page, self.held)  # which may wait for a new socket
        self.upstream.send(action)


def take(page, held):
    for _ in range(400):
        if held:
            return held.pop(0)
        page.wait_for_timeout(50)
    raise AssertionError("Nothing was sent.")


def marked(page):
    return page.locator("[data-pending]")


def expect_marked(control):
    expect(control).to_have_attribute("data-pending", "")
    expect(control).to_have_css("outline-style", "dotted")


def test_a_feast_shows_the_latest_choice_and_a_refusal_takes_it_back(visitor):
    page = old_hand(visitor, "Ann", width=PHONE)
    actions = HeldActions(page)
    feast = host_feast(page, seats=1)
    first, second = (feast.target({"kind": "forage", "spot": spot}) for spot in (0, 1))
    token = ".feast-tokens > *"
    first.click()
    expect_marked(first)
    expect(first.locator(token)).to_have_count(1)
    second.click()
    second.press("Enter")
    expect(second).to_have_attribute("aria-pressed", "true")
    expect(second.locator(token)).to_have_count(1)
    expect(first.locator(token)).to_have_count(0)
    expect(announcements(page)).to_contain_text("Sending…")
    assert_accessible(page)
    assert len(actions.held) == 2

    actions.release()  # plays the round, so the second choice is not shown as one for the next
    feast.skip_telling()
    expect(second).to_have_attribute("aria-pressed", "false")
    actions.release()
    expect(feast.prompt).to_contain_text("your choice was not used")
    expect(marked(page)).to_have_count(0)
    expect(page.locator(".toast")).to_have_count(0)


def test_a_mark_outlasts_a_reconnection_and_the_moves_of_others_in_forced_colours(visitor, server):
    page, bo = visitor("Ann", forced_colors="active"), server.guest("Bo")
    actions = HeldActions(page)
    room = host_room(page, "festival")
    button = forage_button(page)
    button.press("Enter")
    button.press("Enter")
    expect_marked(button)
    bo.join(room)
    bo.play(room, FORAGE)
    wait_for_event(page, 2)
    expect_marked(button)

    actions.held.clear()
    with page.expect_request("**/livez*"):
        actions.socket.close()
    actions.release()
    wait_for_event(page, 3)
    wait_until_live(page)
    expect_marked(button)
    actions.release()
    wait_for_event(page, 4)
    expect(marked(page)).to_have_count(0)


def test_a_move_in_the_puzzle_is_taken_back_when_another_gets_there_first(visitor, server):
    page, bo = visitor("Ann"), server.guest("Bo")
    actions = HeldActions(page)
    room = host_room(page, "spilled", {**CLASSIC_DEAL, "mode": "free"})
    bo.join(room)
    wait_for_event(page, 1)
    slot, area = WINNING_LINE[0]
    play(page, slot, area)
    expect_marked(area_button(page, area))
    wait_for_turn(page, send(bo, room, WINNING_LINE[0])["turn"])
    actions.release()
    expect(page.get_by_text("Someone got there first")).to_be_visible()
    expect(marked(page)).to_have_count(0)


def test_a_card_played_in_hands_is_marked(visitor, server):
    page = visitor("Ann")
    actions = HeldActions(page)
    server.guest("Bo").join(hands_room(page, 2))
    expect(page.locator(".sp-hands")).to_have_attribute("data-mine", "true")
    card(page, 0).click()
    page.locator(".sp-area-button[aria-disabled=false]").first.click()
    page.locator(".sp-prompt .primary").click()
    expect_marked(page.locator(".sp-prompt .primary"))
    actions.release()
    wait_for_turn(page, 1)
    expect(marked(page)).to_have_count(0)


def test_the_waiting_room_marks_its_buttons(visitor):
    page, requests = visitor("Ann"), []
    actions = HeldActions(page)
    host_room(page, "highest")
    page.route("**/bots", lambda route: requests.append(route))
    waiting = page.get_by_role("region", name="Waiting room")
    add, begin = (waiting.get_by_role("button", name=name) for name in ("Add a bot", "Begin"))
    add.click()
    expect_marked(add)
    take(page, requests).continue_()
    begin.click()
    expect_marked(begin)
    actions.release()
    expect(waiting).to_be_hidden()


def test_the_last_vote_pressed_shows_at_once_and_a_refusal_brings_back_the_one_before(visitor):
    visitor.allow("status of 409")
    ann, fan, requests = visitor("Ann"), visitor("Fan"), []
    room = host_room(ann, "spilled", CLASSIC_DEAL)
    post(ann, f"rooms/{room['id']}/crowd", {"seconds": 45})
    move = {"type": "play", "turn": 0, "critter": WINNING_LINE[0][0], "area": WINNING_LINE[0][1]}
    post(ann, f"rooms/{room['id']}/actions", {"id": "first", "action": move})
    open_room(fan, room)
    fan.route("**/votes", lambda route: requests.append(route))
    options = fan.get_by_role("region", name="Vote for the crowd").get_by_role("button")
    options.first.click()
    options.last.click()
    expect_marked(options.last)
    expect(options.last).to_have_attribute("aria-pressed", "true")
    expect(options.first).to_have_attribute("aria-pressed", "false")

    take(fan, requests).continue_()
    take(fan, requests).fulfill(status=409, json={"code": "stale", "detail": "Too late."})
    expect(fan.get_by_text("Too late.")).to_be_visible()
    expect(options.first).to_have_attribute("aria-pressed", "true")
    expect(options.last).to_have_attribute("aria-pressed", "false")
    expect(marked(fan)).to_have_count(0)


def test_a_board_from_the_last_release_is_marked_and_not_drawn_again(visitor, start_server, tmp_path):
    site = start_server(PYTHONPATH=str(unpack_acorns(tmp_path)), TOADSTOOL_GAMES="acorns")
    page = visitor("Ann", server=site)
    actions = HeldActions(page)
    host_room(page, "acorns")
    home = page.get_by_role("button", name="Go home with")
    expect(home).to_be_visible()
    home.evaluate("(button) => (button.textContent += ' (untouched)')")
    home.press("Enter")
    expect_marked(home)
    actions.release()
    expect(page.locator(".stage").get_by_role("alert")).to_be_visible()
    expect(marked(page)).to_have_count(0)
    expect(home).to_contain_text("(untouched)")
