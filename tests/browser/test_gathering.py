"""A gathering, from its code to its podium: a host, a projector and five phones."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser import spilled_table as spilled
from tests.browser.gathering_pages import arrive, card_of, confirm, table_of
from tests.browser.support import PHONE, assert_sound, bot_of, press
from tests.support.bot import ok
from tests.support.server import Server

# A real one is refused, with no screen to keep on.
WAKE_LOCK = """
if (window.WakeLock)
  WakeLock.prototype.request = async (kind) => (document.body.dataset.awake = kind, { release() {} });
"""
REFUSED_AT_A_TABLE = re.compile(
    r"^(Invite|Watch link|Play again|Change the game|Retry|Try |Leave|Remove|End game|Audience|.* a bot)"
)


@pytest.fixture
def server(tmp_path):
    """Its own, to be killed."""
    own = Server(tmp_path / "server")
    try:
        yield own.start()
        assert "Traceback" not in own.output, own.output
    finally:
        own.close()


@pytest.mark.timeout(600)  # eight pages at once are slow on a busy machine
def test_two_rounds_with_a_host_a_projector_and_five_phones(visitor, server):
    host = visitor()
    host.context.add_init_script(WAKE_LOCK)
    host.goto("/gather")
    host.get_by_label("What is it called?").fill("Friday <b>club</b>")
    press(host, "Get a code")
    code = host.locator(".ga-code").inner_text()
    with host.expect_popup() as opened:
        host.get_by_role("link", name="Open the projector view").click()
    screen = opened.value
    expect(screen.locator(".ga-code")).to_have_text(code)
    expect(screen.get_by_role("heading", level=1)).to_have_text("Friday <b>club</b>")
    expect(screen.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
    expect(screen.locator("body")).to_have_attribute("data-awake", "screen")

    # One types the code, at the second try. The others scan it.
    ann, bo, cy, di, eve = phones = [visitor(width=PHONE) for _ in range(5)]
    visitor.allow("status of 40[34].*gatherings/knock")
    ann.goto("/")
    ann.get_by_label("Gathering code").fill("cfhj klmp")
    press(ann, "Join")
    expect(ann.get_by_role("alert")).to_contain_text("No gathering has that code")
    ann.get_by_label("Gathering code").fill(code.lower())
    press(ann, "Join")
    link = f"/join/{code.replace(' ', '')}"
    for phone, name in {ann: "Ann", bo: "Bo", cy: "Cy", di: "Rude"}.items():
        if phone is not ann:
            phone.goto(link)
        arrive(phone, name)
        expect(phone.get_by_text("Keep this page open")).to_be_visible()
    press(bo, "Report")
    bo.get_by_label("The name “Rude”").check()
    press(bo, "Send report")
    confirm(bo, "Done")
    press(host, "Manage Rude")
    host.get_by_label("Name in this gathering").fill("Di")
    confirm(host, "Rename")
    expect(screen.locator(".ga-names li")).to_have_text(["Di", "Cy", "Bo", "Ann"])
    expect(di.get_by_role("heading", name="Di", exact=True)).to_be_visible()

    # A playlist: a known puzzle against the clock, and then Hands.
    host.get_by_role("combobox", name="Puzzle").select_option('{"kind":"authored","key":"classic"}')
    host.get_by_label("10 min").check()
    press(host, "Add to the playlist")
    expect(host.locator(".ga-playlist li")).to_have_count(1)
    host.get_by_role("radio", name="Hands").check()
    press(host, "Arrange…")
    for table, name in [(1, "Ann"), (1, "Di"), (2, "Bo"), (2, "Cy")]:
        press(host, name)
        host.get_by_role("group", name=f"Table {table}").get_by_role("button", name="free").click()
    confirm(host, "Save the seating")
    press(host, "Add to the playlist")
    expect(host.locator(".ga-playlist li").last).to_contain_text("Hands Easy, tables of 3, kept, 10 min")
    assert_sound(host)

    host.get_by_role("button", name="Start round 1").dblclick()
    eve.goto(link)
    arrive(eve, "Eve")
    expect(eve.get_by_text("The host can let you in now")).to_be_visible()
    host.get_by_role("button", name=re.compile("Let .?Eve.? in")).click()
    rooms = {phone: table_of(phone, 1) for phone in phones}
    assert len(set(rooms.values())) == 5
    expect(ann.get_by_role("timer", name="Time left")).to_have_text(re.compile(r"\d:\d\d"))
    spilled.play(ann, *spilled.CLASSIC_WIN[0])
    expect(card_of(screen, "Ann")).to_contain_text("Day 2 of 7")
    assert_sound(screen, ann)

    # Another's table stays shut, and its own address leads back into the gathering.
    bo.goto(bo.url.replace(rooms[bo], rooms[ann]))
    assert table_of(bo, 1) == rooms[bo]
    cy.goto(f"/rooms/{rooms[cy]}")
    assert table_of(cy, 1) == rooms[cy]

    for move in spilled.CLASSIC_WIN[1:]:
        spilled.send(bot_of(ann, server), rooms[ann], move)
    spilled.lose(bot_of(bo, server), rooms[bo])
    press(bo, "Stay here")
    spilled.lose(bot_of(cy, server), rooms[cy])
    expect(bo.get_by_role("button", name="Watch a solution")).to_be_visible()
    expect(bo.get_by_role("button", name=REFUSED_AT_A_TABLE)).to_have_count(0)
    expect(card_of(screen, "Ann")).to_contain_text("Won")
    expect(ann.locator(".ga-score")).to_contain_text("1st", timeout=30_000)
    press(ann, "Watch the other tables")
    card_of(ann, "Di").get_by_role("link").click()
    expect(ann.locator(".room[data-link=live][data-seated=false]")).to_be_visible()

    press(host, "End the round")
    confirm(host, "End it")
    expect(di.get_by_text("Round 1 is over")).to_be_visible()
    expect(host.locator(".ga-pitfall")).to_contain_text(re.compile("Day 2: .* 2 of 5 tables did that"))
    expect(screen.locator(".ga-standings li").first).to_contain_text("Ann")
    assert_sound(host, di)
    screen.get_by_role("radio", name="Replay").check()
    expect(screen.locator(".replay")).to_have_attribute("data-seq", re.compile("[1-9]"))

    # The server dies between the rounds, while Eve's phone is asleep.
    visitor.allow_outage()
    eve_was_at = eve.url
    eve.goto("about:blank")
    server.kill()
    server.start()
    press(host, "Start round 2")
    eve.goto(eve_was_at)
    rooms = {phone: table_of(phone, 2) for phone in phones}
    assert rooms[ann] == rooms[di] != rooms[bo] == rooms[cy]
    assert len(set(rooms.values())) == 2
    expect(screen.get_by_role("heading", level=1)).to_contain_text("Round 2")
    expect(screen.get_by_role("heading", name="Hands: 0 of 2 finished")).to_be_visible()
    expect(screen.locator(".sp-board")).to_have_count(0)
    for phone in phones:
        expect(phone.get_by_role("button", name=REFUSED_AT_A_TABLE)).to_have_count(0)

    # Ann carries on at a second device, and Eve is shown the door.
    gathering = host.url.rpartition("/")[2]
    laptop = visitor()
    laptop.goto(host.url)
    expect(laptop.get_by_role("heading", name="You need the code")).to_be_visible()
    laptop.goto(ok(bot_of(ann, server).post(f"gatherings/{gathering}/device"))["link"])
    press(laptop, "Use this device")
    assert table_of(laptop, 2) == rooms[ann]
    press(host, "Manage Eve")
    press(host, "Remove")
    with visitor.losing(eve, rooms[eve], 404):
        confirm(host, "Remove")
        expect(eve.get_by_role("alert")).to_have_text("The host removed you.")

    press(screen, "End the round")
    confirm(screen, "End it")
    press(screen, "End the gathering")
    confirm(screen, "End it and show the podium")
    with host.expect_download() as download:
        host.get_by_role("link", name="Results").click()
    _, first, *others = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert "Ann" in first
    assert len(others) == 3
    expect(screen.locator(".ga-podium li").first).to_contain_text(re.compile(r"Ann\s*1st"))
    expect(ann.locator(".ga-lounge[data-status=closed] .ga-score")).to_contain_text("1st")
    assert_sound(screen)

    with host.expect_download() as download:
        host.get_by_role("link", name="All logs").click()
    host.goto("/verify")
    host.locator("input[type=file]").set_input_files(download.value.path())
    expect(host.get_by_role("region", name="The archive")).to_contain_text("This gathering is sound")
    expect(host.locator(".ga-standings li").first).to_contain_text("Member 1")
