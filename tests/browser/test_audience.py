"""Spectators who take part, a stream of the game, and the game inside another site."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.support import (
    LAN_HOST,
    PHONE,
    assert_accessible,
    assert_no_sideways_scroll,
    host_room,
    open_room,
    post,
    wait_for_event,
)
from tests.browser.support_games import CLASSIC_DEAL, WINNING_LINE, journal, play_days, players


def audience_dialog(page):
    page.get_by_role("button", name="Audience").click()
    return page.get_by_role("dialog", name="Audience")


@contextmanager
def another_site(folder, html):
    (folder / "index.html").write_text(f"<!doctype html><link rel=icon href=data:,>{html}")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as site:
        threading.Thread(target=site.serve_forever).start()
        try:
            yield f"http://{LAN_HOST}:{site.server_port}"
        finally:
            site.shutdown()


def test_spectators_react_vote_and_read_the_meter_while_a_stream_shows_it(visitor):
    ann, fan = visitor("Ann"), visitor(width=PHONE, theme="dark")
    room = host_room(ann, "spilled", CLASSIC_DEAL)
    dialog = audience_dialog(ann)
    dialog.get_by_role("radio", name="10 s").check()
    assert_accessible(ann)
    dialog.get_by_role("button", name="Seat the crowd").click()
    expect(players(ann)).to_contain_text("The crowd")
    dialog.get_by_role("button", name="Offer the meter").click()
    wait_for_event(ann, 2)
    stream = ann.context.new_page()
    stream.set_viewport_size({"width": 1280, "height": 720})
    stream.goto(dialog.get_by_role("textbox", name="Stream view").input_value())
    ann.keyboard.press("Escape")

    open_room(fan, room)
    fan.get_by_role("button", name="Hooray").click()
    expect(ann.locator(".cheers [data-reaction=cheer]")).to_be_visible()
    audience_dialog(ann).get_by_role("switch", name="reactions").click()
    ann.keyboard.press("Escape")
    expect(ann.locator(".cheers")).to_have_count(0)
    fan.get_by_role("switch", name="winning lines left").click()
    expect(fan.get_by_text("ways to win")).to_be_visible()

    critter, area = WINNING_LINE[0]
    move = {"type": "play", "turn": 0, "critter": critter, "area": area}
    post(ann, f"rooms/{room['id']}/actions", {"id": "first", "action": move})
    option = fan.get_by_role("region", name="Vote for the crowd").get_by_role("button").last
    expect(option).to_be_in_viewport(ratio=1)
    assert_accessible(fan)
    option.click()
    expect(option).to_have_attribute("aria-pressed", "true")
    expect(stream.get_by_role("region", name="The crowd")).to_contain_text("1 vote")
    assert_accessible(stream)
    expect(journal(ann).first).to_contain_text("Day 2: The crowd sends")
    assert_no_sideways_scroll(fan)
    assert_accessible(ann)

    expect(stream.get_by_role("img", name="QR code of the watch link")).to_be_in_viewport(ratio=1)
    expect(stream.get_by_role("list", name="Each morning").get_by_role("listitem")).to_have_count(3)
    expect(stream.get_by_role("link")).to_have_count(0)
    assert room["invite"] not in stream.content()


def test_a_stream_opened_on_a_phone_leads_to_the_ballot(visitor, server):
    ann, fan = server.guest("Ann"), visitor(width=PHONE)
    room = ann.create("spilled", CLASSIC_DEAL)
    ann.post(f"rooms/{room['id']}/crowd", {"seconds": 40})
    play_days(ann, room, WINNING_LINE[:1])
    fan.goto(f"/rooms/{room['id']}/stream")
    link = fan.get_by_role("link", name="Vote")
    expect(link).to_be_in_viewport(ratio=1)
    expect(fan.get_by_role("img", name="QR code")).to_have_count(0)
    with fan.context.expect_page() as opened:
        link.tap()
    option = opened.value.get_by_role("region", name="Vote for the crowd").get_by_role("button").last
    option.tap()
    expect(option).to_have_attribute("aria-pressed", "true")


def test_the_host_lists_a_game_from_the_dialog_that_needs_it_listed(visitor):
    ann = visitor("Ann")
    host_room(ann, "spilled", CLASSIC_DEAL, visibility="unlisted")
    dialog = audience_dialog(ann)
    expect(dialog.get_by_role("textbox", name="Embed code")).to_have_count(0)
    dialog.get_by_role("switch", name="List in the lobby").click()
    expect(dialog.get_by_role("textbox", name="Embed code")).to_be_visible()


def test_a_public_game_is_embedded_in_another_site_and_no_other_page_is(visitor, server, tmp_path):
    visitor.allow("frame-ancestors", "status of 404")
    page, ann = visitor(), server.guest("Ann")
    room, unlisted = ann.create("spilled", CLASSIC_DEAL), ann.create("festival", visibility="unlisted")
    open_room(page, room)
    snippet = audience_dialog(page).get_by_role("textbox", name="Embed code").input_value()
    others = ["", f"rooms/{room['id']}", f"rooms/{room['id']}/stream", f"embed/{unlisted['id']}", "admin/"]
    frames = "".join(f'<iframe class=other src="{server.url}/{path}"></iframe>' for path in others)

    with another_site(tmp_path, snippet + frames) as address:
        page.goto(address)
    game = page.frame_locator("iframe:not(.other)")
    expect(game.get_by_role("list", name="Players")).to_contain_text("Ann")
    refused = [frame for frame in page.frames if frame.url.startswith("chrome-error:")]
    assert len(refused) == len(others)
    play_days(ann, room, WINNING_LINE[:3])
    wait_for_event(game, 3)
    play_days(ann, room, WINNING_LINE[3:])

    game.get_by_role("link", name="Replay").click()
    game.get_by_role("button", name="Next event").click()
    wait_for_event(game, 1)
    with page.context.expect_page() as opened:
        game.get_by_role("link", name="Open on Toadstool").click()
    expect(opened.value).to_have_url(f"{server.url}/rooms/{room['id']}/replay")
