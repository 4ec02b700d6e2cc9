"""The waiting room, the countdown and the ranking, which the page draws for any game of GameRules."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    PHONE,
    assert_accessible,
    assert_no_sideways_scroll,
    host_room,
    join_by_link,
    open_room,
    press,
)
from tests.support.server import Server, patched
from tests.third_game.matches import INSTALL


@pytest.fixture(scope="module")
def server(new_data_dir):
    server = Server(new_data_dir(), command=patched(INSTALL))
    try:
        yield server.start()
    finally:
        server.close()


def region(page, name):
    return page.get_by_role("region", name=name)


def assert_fits(*pages):
    for page in pages:
        assert_accessible(page)
        assert_no_sideways_scroll(page)


def test_friends_gather_and_one_wins(visitor):
    ann, bo, cy = visitor("Ann"), visitor("Bo", width=PHONE), visitor("Cy")
    room = host_room(ann, "race", {"goal": 1})
    begin = ann.get_by_role("button", name="Begin")
    expect(region(ann, "Waiting room")).to_contain_text("Waiting for 1 more player")
    expect(begin).to_be_disabled()
    join_by_link(bo, room)
    expect(region(bo, "Waiting room")).to_contain_text("will begin it")
    expect(bo.get_by_role("button", name="Begin")).to_have_count(0)
    assert_fits(ann, bo)

    begin.dblclick()
    expect(bo.get_by_role("timer")).to_contain_text("left")
    join_by_link(cy, room, seated=False)
    expect(ann.get_by_role("list", name="On the bench")).to_contain_text("Cy")
    expect(ann.get_by_role("button", name=re.compile("^Give .* a seat"))).to_have_count(0)
    press(bo, "roll")
    expect(region(bo, "Results")).to_contain_text("You won")
    expect(region(ann, "Results").get_by_role("listitem").last).to_contain_text("2nd")
    expect(region(ann, "Journal")).to_contain_text("began the game")
    expect(region(ann, "Journal")).not_to_contain_text("close")
    assert_fits(ann, bo)

    press(ann, "Play again")
    expect(region(ann, "Waiting room").get_by_role("listitem")).to_have_count(3)
    ann.goto("/me")
    expect(ann.locator(".room-card", has_text="Lost")).to_contain_text("won,")
    ann.goto(f"/rooms/{room['id']}/replay")
    expect(ann.locator(".event-rows")).to_contain_text("won")
    expect(region(ann, "This event")).to_contain_text("began the game")
    expect(region(ann, "Waiting room")).to_have_count(0)


def test_the_clock_runs_on_with_a_bot_and_no_page(visitor):
    ann = visitor("Ann", width=PHONE)
    room = host_room(ann, "highest", {"seconds": 1})
    expect(region(ann, "Waiting room")).to_contain_text(re.compile("Seconds.*: 1"))
    region(ann, "Waiting room").get_by_role("button", name="Add a bot").click()
    expect(region(ann, "Waiting room")).to_contain_text("Ready to begin")
    press(ann, "Begin")
    expect(ann.get_by_role("timer")).to_be_visible()
    ann.goto("/")
    open_room(ann, room)
    expect(region(ann, "Results")).to_be_visible(timeout=20_000)
    expect(region(ann, "Journal")).to_contain_text("Time is up")


def test_a_heartbeat_that_came_late_adds_no_time_to_the_countdown(visitor):
    def age_the_first_heartbeat(socket):
        ages = [20_000]

        def pass_on(text):
            frame = json.loads(text)
            if frame["type"] == "heartbeat" and ages:
                frame["now"] -= ages.pop()
            socket.send(json.dumps(frame))

        socket.connect_to_server().on_message(pass_on)

    ann = visitor("Ann")
    ann.route_web_socket(re.compile("/ws/v1/rooms/"), age_the_first_heartbeat)
    host_room(ann, "highest", {"seconds": 30})
    region(ann, "Waiting room").get_by_role("button", name="Add a bot").click()
    expect(region(ann, "Waiting room")).to_contain_text("Ready to begin")
    press(ann, "Begin")
    assert "0:01 left" <= ann.get_by_role("timer").inner_text() <= "0:30 left"


@pytest.mark.parametrize("begun", [True, False], ids=["begun", "drop-in"])
def test_an_idle_seat_is_offered_only_where_it_can_be_taken(visitor, server, begun):
    ann, page = server.guest("Ann"), visitor("Cy")
    room = ann.create("highest") if begun else ann.create("festival", {"preset": "feast", "seats": 2})
    server.guest("Bo").join(room)
    if begun:
        ann.play(room, {"type": "begin"})

    def with_the_host_absent(socket):
        def amend(message):
            frame = json.loads(message)
            changes = {"absent": [0], "spectators": 77} if frame["type"] == "presence" else {}
            socket.send(json.dumps(frame | changes))

        socket.connect_to_server().on_message(amend)

    page.route_web_socket("**/ws/v1/rooms/**", with_the_host_absent)
    join_by_link(page, room, seated=False)
    expect(page.get_by_text("You are on the bench.")).to_be_visible()
    expect(region(page, "Players")).to_contain_text("77 watching")
    expect(page.get_by_role("button", name="Take an idle seat")).to_have_count(0 if begun else 1)
