"""The page round a board: seats, invitations, the journal and chat."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    LAN_HOST,
    PHONE,
    announcements,
    host_room,
    join_by_link,
    open_room,
    room_id,
    wait_for_event,
    wait_until_live,
)
from tests.browser.support_games import (
    CLASSIC_DEAL,
    FORAGE,
    MARKUP_NAME,
    WINNING_LINE,
    close_as,
    festival,
    forage_button,
    journal,
    play_days,
    players,
)

FOLLOW_LINK = """(href) => {
  const link = Object.assign(document.createElement("a"), { href });
  document.body.appendChild(link).click();
}"""


def open_invite(page):
    page.get_by_role("button", name="Invite players").click()
    return page.get_by_role("dialog", name="Invite players")


def player(page, name):
    return players(page).get_by_role("listitem").filter(has_text=name)


def test_a_friend_joins_by_link_and_a_watcher_gets_no_seat(visitor, server):
    bo = server.guest("Bo")
    room = bo.create("spilled", CLASSIC_DEAL)
    ann, watcher = visitor(width=PHONE), visitor()
    open_room(watcher, room)
    join_by_link(ann, room, "Ann")

    expect(ann).to_have_url(f"{server.url}/rooms/{room['id']}")
    expect(players(ann)).to_contain_text("1 watching")
    expect(player(watcher, "Ann")).to_contain_text("here")
    expect(player(watcher, "Bo")).to_contain_text(re.compile("host · away.*To move"))
    expect(announcements(watcher)).to_contain_text("Ann joined.")
    expect(watcher.locator(".room")).to_have_attribute("data-seated", "false")
    expect(watcher.get_by_role("region", name="Chat")).to_have_count(0)

    play_days(bo, room, WINNING_LINE[:1])
    expect(player(ann, "Ann")).to_contain_text("Your move")
    expect(ann).to_have_title(re.compile("^Your move"))
    expect(announcements(watcher)).to_contain_text("Gopher")


def test_going_back_from_an_invitation_takes_no_seat(visitor, server):
    bo, page = server.guest("Bo"), visitor()
    room = festival(bo)
    page.goto("/verify")
    page.evaluate(FOLLOW_LINK, f"/rooms/{room['id']}#invite={room['invite']}")
    expect(page.get_by_role("dialog")).to_contain_text("Join Bo at Mushroom Festival")
    page.go_back()

    page.get_by_role("button", name="Switch to the dark theme").click()
    expect(page.get_by_role("heading", name="Verify a log")).to_be_visible()
    assert bo.state(room)["seats"] == [0]


def test_inviting_and_playing_work_over_plain_http(visitor, server):
    address = server.url.replace("127.0.0.1", LAN_HOST)
    page = visitor(base_url=address)
    room = festival(server.guest("Bo"))
    join_by_link(page, room, "Ann")
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]

    forage_button(page).click()
    wait_for_event(page, 2)
    dialog = open_invite(page)
    expect(dialog.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
    dialog.get_by_role("button", name="Copy invite link").click()
    expect(announcements(page)).to_contain_text("Copied")
    page.keyboard.press("Escape")
    page.get_by_role("textbox", name="Message").press("ControlOrMeta+v")
    link = f"{address}/rooms/{room['id']}#invite={room['invite']}"
    expect(page.get_by_role("textbox", name="Message")).to_have_value(link)


def test_a_renewed_invite_voids_the_old_one(visitor):
    ann, late = visitor("Ann"), visitor()
    room = host_room(ann, "festival")
    dialog = open_invite(ann)
    link = dialog.get_by_role("textbox", name="Invite link")
    dialog.get_by_role("button", name="Renew invite").click()
    expect(link).not_to_have_value(re.compile(room["invite"]))

    late.goto(f"/rooms/{room['id']}?invite={room['invite']}")
    expect(late.get_by_role("dialog", name="This invite no longer works")).to_be_visible()
    expect(late.get_by_label("Your name")).to_have_count(0)
    late.goto(link.input_value())
    late.get_by_role("button", name="Take a seat").click()
    expect(players(ann).get_by_role("listitem")).to_have_count(2)


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_a_removed_player_is_told_at_once_and_on_coming_back(visitor, visibility):
    told = "The host removed you from this team"
    ann, bo = visitor("Ann"), visitor()
    room = host_room(ann, "festival", visibility=visibility)
    join_by_link(bo, room, "Bo")
    expect(bo.get_by_role("button", name="Remove Ann")).to_have_count(0)

    with visitor.losing(bo, room["id"], 404 if visibility == "private" else 403):
        ann.get_by_role("button", name="Remove Bo").click()
        ann.get_by_role("dialog").get_by_role("button", name="Remove").click()
        expect(bo.get_by_role("main")).to_contain_text(told)
    expect(journal(ann).first).to_have_text("Ann removed Bo")
    bo.reload()
    expect(bo.get_by_role("main")).to_contain_text(told)
    bo.goto(f"/rooms/{room['id']}#invite={room['invite']}")
    bo.get_by_role("button", name="Carry on as Bo").click()
    expect(bo.get_by_role("dialog")).to_contain_text(told)


def test_hosting_passes_on_when_the_host_leaves(visitor, server):
    ann, bo = visitor("Ann"), visitor("Bo")
    room = host_room(ann, "festival", visibility="private")
    join_by_link(bo, room)

    with visitor.losing(ann, room["id"], 404):
        ann.get_by_role("button", name="Leave", exact=True).click()
        ann.get_by_role("button", name="Leave the room").click()
        expect(ann).to_have_url(f"{server.url}/")
    expect(player(bo, "Bo")).to_contain_text("host")
    expect(journal(bo).first).to_contain_text("Bo is now the host.")


def test_chat_reactions_and_names_arrive_as_text(visitor):
    ann, bo = visitor("Ann"), visitor(width=PHONE)
    join_by_link(bo, host_room(ann, "festival"), "Bo")
    messages = bo.get_by_role("group", name="Messages")

    ann.get_by_role("textbox", name="Message").fill("<b>feed</b> Ivy")
    ann.keyboard.press("Enter")
    expect(messages).to_contain_text("Ann <b>feed</b> Ivy")
    expect(bo.locator(".chat-popup")).to_be_in_viewport()
    expect(announcements(bo)).to_contain_text("Ann says: <b>feed</b> Ivy")
    expect(ann.get_by_role("textbox", name="Message")).to_have_value("")

    ann.get_by_role("button", name="Hooray").click()
    ann.get_by_role("button", name="Change your name").click()
    ann.get_by_role("textbox", name="Your name").fill(MARKUP_NAME)
    ann.keyboard.press("Enter")
    expect(players(bo)).to_contain_text(MARKUP_NAME)
    bo.reload()
    expect(messages.get_by_role("img", name="Hooray")).to_be_visible()


def test_play_again_carries_the_team_and_its_spectators(visitor):
    ann, bo, watcher = visitor("Ann"), visitor("Bo"), visitor()
    watcher.clock.install()
    room = host_room(ann, "festival")
    join_by_link(bo, room)
    open_room(watcher, room)
    close_as(ann, room)

    ann.get_by_role("button", name="Play again").click()
    bo.get_by_role("link", name="Go now").click()
    expect(watcher.get_by_text("A new game is ready")).to_be_visible()
    watcher.clock.fast_forward(5_000)

    expect(watcher).not_to_have_url(re.compile(room["id"]))
    assert room_id(ann) == room_id(bo) == room_id(watcher)
    expect(player(bo, "Bo")).to_contain_text("you")
    expect(players(ann)).to_contain_text("1 watching")
    watcher.go_back()
    expect(watcher.get_by_role("link", name="Go to the current one")).to_be_visible()


def test_the_journal_is_the_same_after_a_reload_and_reads_only_its_own_part(visitor, server):
    bo, page = server.guest("Bo"), visitor()
    room = festival(bo, forages=58)
    open_room(page, room)
    expect(journal(page)).to_have_count(59)
    for _ in range(11):
        bo.play(room, FORAGE)
    bo.play(room, {"type": "invite", "name": "Moth"})
    expect(journal(page).first).to_contain_text("Moth")
    live = journal(page).all_inner_texts()

    with page.expect_request("**/reel*") as reel:
        page.reload()
    wait_until_live(page)
    expect(journal(page)).to_have_count(60)
    assert journal(page).all_inner_texts() == live
    assert reel.value.url.endswith("reel?after=10")
    page.get_by_role("link", name="Earlier events").click()
    wait_for_event(page, 10)
