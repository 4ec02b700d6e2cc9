"""Names on the page: told apart, visible, and leaving their sentences alone."""

from playwright.sync_api import expect

from tests.browser.support import PHONE, assert_no_sideways_scroll, open_room, post
from tests.browser.support_games import festival, journal, players
from tests.support import logs


def test_namesakes_are_told_apart_and_a_right_to_left_name_is_isolated(visitor, server):
    page, room = visitor("Ann", width=PHONE), festival(server.guest("Ann"))
    post(page, f"rooms/{room['id']}/join", {"invite": room["invite"]})
    for name in ("שרה", "\ufdfd" * 40):
        server.guest(name).join(room)
    open_room(page, room)

    expect(players(page).locator("bdi").first).to_have_text("Ann (1)")
    expect(players(page).locator(".avatar").first).to_have_attribute("data-initial", "A1")
    expect(journal(page).nth(1)).to_have_text("\u2068שרה\u2069 joined")
    expect(journal(page).nth(2)).to_have_text("Ann (2) joined")
    assert_no_sideways_scroll(page)
    page.goto("/me")
    expect(page.locator(".room-card-names")).to_contain_text("Ann (1), Ann (2), \u2068שרה\u2069")


def test_guests_in_an_old_log_show_sanely(visitor, server):
    bo, page = server.guest("Bo"), visitor()
    game = logs.Game("festival/1", bo.log(festival(bo))[0]["action"]["setup"])
    shown = {
        "\u3164": "Nameless guest",
        "\u202eMoth": "Moth",
        "Z\u0310\u0311\u0312\u0313o": "Z\u0310\u0311o",
        "👩\u200d🚀": "👩\u200d🚀",
    }
    for name in shown:
        game.act(0, {"type": "invite", "name": name})
    page.goto("/verify")
    file = {"name": "old.jsonl", "mimeType": "text/plain", "buffer": logs.to_file(game.log())}
    page.locator("input[type=file]").first.set_input_files(file)
    page.get_by_role("slider").press("End")

    expect(page.locator(".fest-name")).to_have_count(8)
    assert page.locator(".fest-name").all_text_contents()[4:] == list(shown.values())
