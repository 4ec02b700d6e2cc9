"""What people see while their new game waits its turn."""

import re

from playwright.sync_api import expect

from tests.browser.spilled_table import lose
from tests.browser.support import PHONE, assert_sound, bot_of, host_room, room_id
from tests.support.bot import ok
from tests.support.server import holding_the_line


def test_a_player_sees_their_place_through_lost_replies_and_gets_one_room(visitor, start_server, tmp_path):
    ahead = tmp_path / "first", tmp_path / "second"
    server = start_server(command=holding_the_line(*ahead))
    ann = visitor("Ann", server=server, width=PHONE)
    visitor.allow_outage()
    ann.goto("/")
    ann.get_by_role("region", name="Hands").get_by_role("button", name="Play with friends").tap()
    play = ann.get_by_role("button", name="Set the table")
    play.tap()
    expect(ann.get_by_role("dialog").get_by_text("You are number 3 in the queue")).to_be_in_viewport()
    play.tap(force=True)
    assert_sound(ann)

    ann.route("**/api/v1/rooms", lambda route: route.fetch() and route.abort(), times=2)
    ahead[0].touch()
    expect(ann.get_by_role("dialog").get_by_text("You are number 2 in the queue")).to_be_visible()
    ahead[1].touch()
    expect(ann).to_have_url(re.compile("/rooms/"))
    expect(ann.locator(".queue-notice")).to_have_count(0)
    assert [room["id"] for room in ok(bot_of(ann, server).get("me/rooms"))["results"]] == [room_id(ann)]


def test_whoever_cancels_or_leaves_the_page_leaves_the_queue(visitor, start_server, tmp_path):
    def is_withdrawal(request):
        return request.method == "DELETE"

    server = start_server(command=holding_the_line(tmp_path / "served"))
    ann = visitor("Ann", server=server, width=PHONE)
    ann.goto("/")
    hands, notice = ann.get_by_role("region", name="Hands"), ann.locator(".queue-notice:visible")
    hands.get_by_role("button", name="Play with friends").tap()
    ann.get_by_role("button", name="Set the table").tap()
    expect(notice).to_contain_text("in the queue")
    with ann.expect_request(is_withdrawal):
        ann.get_by_role("dialog").get_by_role("button", name="Cancel").tap()
    expect(notice).to_have_count(0)

    hands.get_by_role("button", name="Try it with a bot").tap()
    expect(notice).to_contain_text("number 2")
    assert_sound(ann)
    with ann.expect_request(is_withdrawal):
        notice.get_by_role("button", name="Cancel").tap()
    expect(notice).to_have_count(0)
    expect(ann.get_by_role("alert")).to_have_count(0)

    hands.get_by_role("button", name="Try it with a bot").tap()
    expect(notice).to_contain_text("number 2")
    ann.reload()
    hands.get_by_role("button", name="Try it with a bot").tap()
    expect(notice).to_contain_text("number 2")
    (tmp_path / "served").touch()
    expect(ann).to_have_url(re.compile("/rooms/"))
    assert [room["id"] for room in ok(bot_of(ann, server).get("me/rooms"))["results"]] == [room_id(ann)]


def test_a_host_sees_their_place_in_the_dialog_for_the_next_game(visitor, start_server, tmp_path):
    server = start_server(command=holding_the_line(tmp_path / "served"))
    ann = visitor("Ann", server=server)
    first = host_room(ann, "spilled", {"mode": "free"})
    lose(bot_of(ann, server), first)
    ann.get_by_role("button", name="Change level…").click()
    dialog = ann.get_by_role("dialog", name="The next game")
    dialog.get_by_text("Hands", exact=True).click()
    dialog.get_by_role("button", name="Deal it").click()
    expect(dialog.get_by_text("You are number 2 in the queue")).to_be_in_viewport()
    (tmp_path / "served").touch()
    expect(ann.locator(".sp-hands")).to_be_visible()
    expect(ann.get_by_role("alert")).to_have_count(0)
