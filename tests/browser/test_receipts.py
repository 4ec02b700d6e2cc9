"""Receipts: kept by the browser, saved beside a log, and checked on the Verify page."""

import json

from playwright.sync_api import expect

from tests.browser.support import (
    PHONE,
    assert_accessible,
    assert_sound,
    open_room,
)
from tests.browser.support_games import FORAGE, festival
from tests.kernel.test_receipts import KEY, LOG, RECEIPT
from tests.support.server import eventually


def kept_events(page):
    kept = json.loads(page.evaluate("localStorage['toadstool.receipts'] ?? '[]'"))
    return [each["receipt"]["seq"] for each in kept]


def save(page, link, path):
    with page.expect_download() as download:
        page.get_by_role("link", name=link, exact=True).click()
    download.value.save_as(path)
    return path


def test_a_log_that_is_rolled_back_and_played_again_is_caught(visitor, start_server, tmp_path):
    server = start_server()
    bo, page = server.guest("Bo"), visitor(server=server)
    room = festival(bo)
    server.manage("backup", tmp_path / "backup.gz")
    bo.play(room, FORAGE)
    open_room(page, room)
    eventually(lambda: kept_events(page) == [1])

    visitor.allow_outage()
    server.kill()
    server.manage("restore", "--replace", tmp_path / "backup.gz")
    server.start()
    warning = page.locator(".contradiction")
    expect(warning).to_contain_text("the log now stops before that event")
    bo.play(room, FORAGE)
    bo.play(room, FORAGE)
    page.reload()
    expect(warning).to_contain_text("has since been changed")
    assert_accessible(page)

    evidence = save(page, "Save my receipt", tmp_path / "evidence.json")
    saved = save(page, "Save game", tmp_path / "game.html")
    page.get_by_role("link", name="Replay", exact=True).click()
    log = save(page, "Download log", tmp_path / "game.jsonl")
    bo.play(room, FORAGE)
    expect(page.locator(".transport")).to_contain_text("/ 3")
    receipt = save(page, "Download receipt", tmp_path / "receipt.json")

    page.set_viewport_size({"width": PHONE, "height": 720})
    page.goto("/verify")
    expect(page.locator(".kept-receipts")).to_contain_text("Contradicted")
    chooser, finding = page.locator("input[type=file]"), page.locator(".finding")
    chooser.set_input_files(saved)
    expect(finding).to_contain_text("It vouches for every event of this log.")
    page.get_by_role("button", name="Verify another log").click()
    chooser.set_input_files([receipt, log])
    expect(finding).to_contain_text("It vouches for every event of this log.")
    expect(finding).to_contain_text("Signed by this server's key")
    page.get_by_role("button", name="Use this browser's receipt").click()
    expect(finding).to_contain_text("This log contradicts the receipt.")
    assert_sound(page)
    assert "was rewritten" in server.manage("verify", log, "--receipt", evidence, check=False).stdout

    page.get_by_role("button", name="Verify another log").click()
    chooser.set_input_files(RECEIPT)
    expect(finding).to_contain_text("Its key is not this server's")
    chooser.set_input_files(LOG)
    expect(
        page.get_by_text("Solved again: the grade, the number of winning lines and 4 hints.")
    ).to_be_visible()
    expect(finding).to_contain_text(KEY)

    open_room(page, room)
    page.get_by_role("button", name="Forget it").click()
    eventually(lambda: kept_events(page) == [3])
    expect(warning).to_be_hidden()
