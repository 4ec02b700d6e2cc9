"""What the shell does for any game with secrets, shown on Pockets."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.support import PHONE, assert_accessible, assert_no_sideways_scroll, host_room, post
from tests.browser.support_games import players
from tests.support.server import eventually


@pytest.fixture
def server(third_game_server):
    return third_game_server


def known_pockets(page):
    return [acorns is not None for acorns in json.loads(page.locator(".stage pre").inner_text())["pockets"]]


def assert_offers_every_view(page, second_seat):
    views = {second_seat: [False, True], "A spectator": [False, False], "Everything": [True, True]}
    for label, known in views.items():
        page.get_by_role("radio", name=label).check()
        eventually(lambda known=known: known_pockets(page) == known)


def upload(page, log):
    page.goto("/verify")
    page.locator("input[type=file]").first.set_input_files(
        {"name": "game.jsonl", "mimeType": "text/plain", "buffer": log}
    )


def test_a_stranger_finds_an_open_table_and_ends_the_game_that_its_host_has_left(visitor):
    ann, bo = visitor("Ann"), visitor(width=PHONE)
    room = host_room(ann, "pockets", {"players": 3}, "unlisted")
    post(ann, f"rooms/{room['id']}/chat", {"reaction": "love"})
    bo.goto("/lobby?status=open")
    ann.get_by_role("button", name="Invite players").click()
    ann.get_by_role("button", name="Add a bot").click()
    expect(players(ann)).to_contain_text("Sprout (bot)")
    ann.get_by_role("switch", name="Open table").click()
    expect(ann.get_by_role("switch", name="Open table")).to_be_checked()
    assert_accessible(ann)
    ann.keyboard.press("Escape")

    card = bo.get_by_role("link", name="Free place")
    expect(card).to_contain_text("with bots")
    assert_no_sideways_scroll(bo)
    card.click()
    expect(bo.get_by_role("button", name="Sit down")).to_be_in_viewport()
    assert_no_sideways_scroll(bo)
    bo.get_by_role("button", name="Sit down").click()
    bo.get_by_label("Your name").fill("Bo")
    bo.get_by_role("button", name="Take a seat").click()
    chat = bo.get_by_role("region", name="Chat")
    expect(chat).to_contain_text("No table talk")
    expect(chat.get_by_role("textbox")).to_be_hidden()
    ann.get_by_role("button", name="Hooray").click()
    expect(chat.get_by_role("listitem").get_by_role("img")).to_have_attribute("alt", "Hooray")
    expect(bo.get_by_role("button", name="Invite players")).to_have_count(0)

    with visitor.losing(ann, room["id"], 403):
        post(ann, f"rooms/{room['id']}/actions", {"id": "bye", "action": {"type": "leave"}})
        expect(ann.locator(".room[data-seated=true]")).to_have_count(0)
    bo.get_by_role("button", name="Take over as host").click()
    expect(bo.get_by_role("button", name="End game")).to_be_visible()
    assert_accessible(bo)
    bo.get_by_role("button", name="End game").click()
    bo.get_by_role("button", name="End it").click()
    expect(chat.get_by_role("textbox")).to_be_visible()
    expect(bo.get_by_role("button", name="Play again")).to_be_visible()


def test_a_sealed_game_shows_one_view_until_its_end_and_then_any(visitor, server, tmp_path):
    page, bo = visitor("Ann"), server.guest("Bo")
    room = post(page, "rooms", {"game": "pockets"})
    bo.join(room)
    bo.play(room, {"type": "give", "acorns": 3})
    log = f"rooms/{room['id']}/log"
    sealed = bo.get(log).content
    page.goto(f"/rooms/{room['id']}/replay?as=1")
    expect(page.get_by_text("This is your own view")).to_be_visible()
    expect(page.locator(".verdict")).to_contain_text("Sound so far, and still sealed")
    assert known_pockets(page) == [True, False]

    post(page, f"rooms/{room['id']}/actions", {"id": "give", "action": {"type": "give", "acorns": 4}})
    expect(page.locator(".verdict")).not_to_contain_text("sealed")
    assert_offers_every_view(page, "Bo")
    assert_accessible(page)

    upload(page, sealed)
    expect(page.locator(".verdict")).to_contain_text("must wait until the game ends")
    upload(page, bo.get(log).content)
    assert_offers_every_view(page, "Player 2")

    saved = tmp_path / "replay.html"
    saved.write_bytes(bo.get(f"rooms/{room['id']}/replay.html").content)
    page.goto(saved.as_uri())
    assert_offers_every_view(page, "Bo")
