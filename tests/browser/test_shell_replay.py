"""Replays of a room, of an uploaded log and of an exported file."""

import json
import re

from playwright.sync_api import expect

from tests.browser.support import (
    PHONE,
    announcements,
    assert_accessible,
    open_room,
    room_id,
    wait_for_event,
    wait_until_live,
)
from tests.browser.support_games import (
    CLASSIC_DEAL,
    CLOSE,
    FORAGE,
    MARKUP_NAME,
    WINNING_LINE,
    festival,
    play_days,
    won_puzzle,
)
from toadstool.kernel import log, table
from toadstool.kernel.actions import read_request
from toadstool.kernel.table import MAX_EVENTS
from toadstool_games.rooms import registry
from toadstool_games.rooms.api.replays import LINES_PER_CHUNK

DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.jsonl"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def open_replay(page, room, at=0):
    page.goto(f"/rooms/{room['id']}/replay?at={at}")
    wait_for_event(page, at)


def upload(page, content):
    page.locator("input[type=file]").set_input_files(
        {"name": "game.jsonl", "mimeType": "", "buffer": content}
    )


def download(page, link):
    with page.expect_download() as started:
        page.get_by_role("link", name=link).click()
    return started.value


def moment(page):
    return page.get_by_role("region", name="This event")


def tab_to(page, control):
    for _ in range(80):
        page.keyboard.press("Tab")
        if control.evaluate("(element) => element === document.activeElement"):
            return
    raise AssertionError("The keyboard never reached it.")


def test_a_replay_works_by_keyboard_alone_with_announcements(visitor, server, width):
    bo, page = server.guest("Bo"), visitor(width=width)
    room = won_puzzle(bo)
    events = bo.log(room)
    open_room(page, room)
    tab_to(page, page.get_by_role("link", name="Replay", exact=True))
    page.keyboard.press("Enter")
    expect(page.get_by_text("This log is sound.")).to_be_visible()

    page.keyboard.press("ArrowRight")
    expect(announcements(page)).to_contain_text(re.compile(r"Event 1\..*Gopher"))
    expect(moment(page)).to_contain_text(events[1]["hash"])
    expect(page).to_have_url(re.compile(r"/replay\?at=1$"))
    page.keyboard.press("End")
    wait_for_event(page, 7)

    slider = page.get_by_role("slider", name="Event")
    tab_to(page, slider)
    page.keyboard.press("ArrowLeft")
    expect(slider).to_have_attribute("aria-valuetext", re.compile("^6 of 7: "))
    page.keyboard.press("Space")
    expect(announcements(page)).to_contain_text("Event 7.")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_a_replayed_board_is_the_one_that_was_live(visitor, server):
    bo, page = server.guest("Bo"), visitor()
    room = festival(bo, forages=3)
    for action in [{"type": "invite", "name": "Line\u2028break"}, {"type": "feed", "guest": 1}, FORAGE]:
        bo.act(room, action)
    open_room(page, room)
    live = page.locator(".stage").get_by_role("listitem").all_text_contents()

    open_replay(page, room, bo.room(room)["seq"])
    assert any("Line" in item for item in live)
    assert page.locator(".stage").get_by_role("listitem").all_text_contents() == live


def test_live_events_leave_a_rewound_view_alone(visitor, server):
    bo, page = server.guest("Bo"), visitor()
    room = festival(bo, forages=3)
    open_replay(page, room, 1)
    expect(page.get_by_text("once the host closes the room")).to_be_visible()

    bo.play(room, FORAGE)
    expect(page.locator(".transport")).to_contain_text("1 / 4")
    page.get_by_role("button", name="Latest event").click()
    bo.play(room, CLOSE)
    wait_for_event(page, 5)
    page.get_by_role("button", name="Audit the newer events").click()
    expect(page.get_by_text("Every random draw matches")).to_be_visible()


def test_abandoned_attempts_are_marked_and_any_event_can_be_forked(visitor, server):
    bo, page = server.guest("Bo"), visitor()
    room = bo.create("spilled", CLASSIC_DEAL)
    play_days(bo, room, WINNING_LINE[:3])
    bo.play(room, {"type": "rewind", "turn": bo.state(room)["turn"], "day": 2})
    open_replay(page, room)

    rows = page.get_by_role("region", name="Events").get_by_role("button")
    expect(rows.filter(has_text="abandoned").locator(".event-number")).to_have_text(["2", "3"])
    rows.nth(3).click()
    expect(moment(page)).to_contain_text("Abandoned")
    page.get_by_role("button", name="Fork from here").click()

    wait_until_live(page)
    fork = bo.room(room_id(page))
    assert (fork["parent"]["room"], fork["parent"]["seq"], fork["state"]["day"]) == (room["id"], 3, 4)
    expect(page.locator(".room")).to_have_attribute("data-seated", "true")


def test_an_exported_replay_plays_from_disk_with_names_as_text(visitor, server, tmp_path):
    bot, page, offline = server.guest(MARKUP_NAME), visitor(), visitor(offline=True)
    requests = []
    offline.on("request", lambda request: requests.append(request.url))
    for room in [won_puzzle(bot), festival(bot, forages=7)]:
        open_replay(page, room)
        file = tmp_path / f"{room['id']}.html"
        download(page, "Download HTML replay").save_as(file)

        offline.goto(f"{file.as_uri()}#at=6")
        offline.get_by_role("button", name="Next event").click()
        expect(moment(offline)).to_contain_text(bot.room(room)["head"])
        expect(moment(offline)).to_contain_text(MARKUP_NAME)
        expect(offline.get_by_text("This log is sound.")).to_be_visible()
        expect(offline.get_by_text("no pictures yet")).to_have_count(0)
        expect(offline.locator("img[src=x]")).to_have_count(0)
        assert_accessible(offline)
    assert [url for url in requests if not url.startswith(("data:", tmp_path.as_uri()))] == []


def test_a_downloaded_log_verifies_and_an_altered_one_does_not(visitor, server):
    bo, page = server.guest("Bo"), visitor()
    room = won_puzzle(bo)
    open_replay(page, room)
    content = download(page, "Download log").path().read_bytes()

    page.set_viewport_size({"width": PHONE, "height": 720})
    page.goto("/verify")
    upload(page, bo.get(f"rooms/{room['id']}/replay.html").content)
    expect(page.get_by_text("has the head")).to_contain_text(bo.room(room)["head"])
    page.get_by_role("button", name="Verify another log").click()
    upload(page, content)
    expect(page.get_by_text("This log is sound.")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("has the head")).to_contain_text(bo.room(room)["head"])

    lines = content.decode().splitlines()
    lines[4] = json.dumps(json.loads(lines[4]) | {"facts": []})
    page.evaluate(DROP, "\n".join(lines))
    expect(page.locator(".verdict")).to_contain_text(re.compile("not sound.*Line 5"))
    expect(page.locator(".transport")).to_contain_text("0 / 3")

    page.evaluate(DROP, "My shopping list")
    expect(page.locator(".verdict")).to_contain_text(re.compile("not sound.*Line 1"))
    expect(page.get_by_text("Drop a log file here")).to_be_visible()


def test_a_log_streamed_in_many_chunks_arrives_whole(visitor, server):
    bo, page = server.guest("Bo"), visitor()
    room = festival(bo)
    with bo.socket(room) as socket:
        for _ in range(LINES_PER_CHUNK + 1):
            socket.act(FORAGE)

    open_replay(page, room, LINES_PER_CHUNK + 1)
    assert download(page, "Download log").path().read_bytes() == bo.export(room)


def test_the_longest_log_can_be_scrubbed(visitor, server):
    bo, page = server.guest("Bo"), visitor()
    opening = bo.log(festival(bo))[0]["action"]
    rules, secret = registry.rulebooks()[opening["rules"]], bytes(32)
    forage = read_request(rules, FORAGE)
    current, event = table.create("elsewhere", rules, opening["setup"], secret=secret, at=0)
    events = [event]
    for seq in range(1, MAX_EVENTS):
        current, event = table.decide(current, 0, forage, action_id=str(seq), secret=secret, at=seq)
        events.append(event)

    page.goto("/verify")
    upload(page, "\n".join(map(log.to_line, events)).encode())
    page.get_by_role("slider", name="Event").fill("12345", timeout=90_000)
    expect(moment(page)).to_contain_text(events[12345].hash)
    expect(page.get_by_role("region", name="Events").get_by_role("listitem")).to_have_count(81)
