"""A site with only a stranger's game on it, which gets all that our own games get."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.gathering_pages import carry_on, table_of
from tests.browser.support import PHONE, assert_sound, join_by_link, post, press, room_id
from tests.support.releases import unpack_acorns
from tests.support.server import ROOT, Server

OURS = re.compile(r"spilled|festival|feast|\bHands\b|critter|sandbox", re.IGNORECASE)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(
        tmp_path_factory.mktemp("own"),
        DJANGO_SETTINGS_MODULE="tests.conkers.settings",
        PYTHONPATH=str(ROOT),
        TOADSTOOL_GAMES="conkers",
        TOADSTOOL_SITE_NAME="Conker <Club>",
    )
    try:
        yield server.start()
    finally:
        server.close()


def files_of_our_games():
    """The built files that only our games need."""
    manifest = json.loads((ROOT / "frontend/static/toadstool/manifest.json").read_text())

    def files(names):
        found = set()
        for name in names:
            chunk = manifest[name]
            found |= {chunk["file"], *chunk.get("css", [])} | files(chunk.get("imports", []))
        return found

    ours = {name for name in manifest if name.startswith(("src/spilled/", "src/festival/"))}
    return files(ours) - files(name for name in manifest if name.startswith("src/") and name not in ours)


def shows(page, text):
    expect(page.get_by_text(text, exact=True).first).to_be_visible()
    assert not OURS.search(page.locator("body").aria_snapshot() + page.content())


def test_an_evening_and_a_gathering(visitor, server):
    ann, bo = visitor("Ann"), visitor("Bo", width=PHONE)
    fetched = set()
    for page in (ann, bo):
        page.on("request", lambda request: fetched.add(request.url.partition("/static/toadstool/")[2]))
    visitor.allow("status of 400")

    def options_of(room):
        return server.stranger().room(room)["state"]["options"]

    ann.goto("/")
    expect(ann.get_by_role("heading", level=1)).to_have_text("Conker <Club>")
    expect(ann).to_have_title("Conker <Club>")
    shows(ann, "Conkers is a playground game.")
    assert_sound(ann)

    # The form comes from the options' schema, and shows the server's refusal.
    press(ann.get_by_role("region", name="Pile"), "Options…")
    ann.get_by_label("Conkers to find").fill("13")
    expect(ann.get_by_role("group", name="Tree").locator("label")).to_have_text(["Horse chestnut", "Buckeye"])
    ann.get_by_role("radio", name="Buckeye").check()
    ann.get_by_role("switch", name="Polished").click()
    ann.get_by_label("Motto").fill("<b>Go</b>")
    assert_sound(ann)
    press(ann, "Set the table")
    expect(ann.get_by_role("alert")).to_have_text("Thirteen is unlucky.")
    ann.get_by_label("Conkers to find").fill("2")
    press(ann, "Set the table")
    first = room_id(ann)
    assert options_of(first) == {
        "goal": 2,
        "tree": "buckeye",
        "polished": True,
        "motto": "<b>Go</b>",
        "found": 0,
    }

    press(ann, "How to play")
    shows(ann, "Find 2 conkers.")
    press(ann, "Close")
    join_by_link(bo, ann.request.get(f"/api/v1/rooms/{first}").json())
    press(bo, "Find a conker")
    shows(ann, "1 of 2 <b>Go</b>")
    press(ann, "Find a conker")

    # The next game is another variant, which brings a form of its own.
    press(ann, "Pick another game…")
    ann.get_by_role("radio", name="Sprint").check()
    press(ann, "Fewer than 2")
    shows(ann, "Fewer than 1")
    press(ann, "Start it")
    bo.get_by_role("link", name="Go now").click()
    expect(bo.get_by_role("heading", name="Sprint", level=1)).to_be_visible()
    shows(bo, "0 of 1")
    press(bo, "Find a conker")
    shows(ann, "1 of 1")

    # Only the variant that can be forked offers it.
    ann.goto(f"/rooms/{room_id(ann)}/replay")
    shows(ann, "Copy link to this moment")
    expect(ann.get_by_role("button", name="Fork from here and play on")).to_have_count(0)
    ann.goto(f"/rooms/{first}/replay?at=2")
    press(ann, "Fork from here and play on")
    assert options_of(room_id(ann))["found"] == 1

    ann.get_by_role("link", name="My games").click()
    for text in ("No conker has been lost.", "A pile of conkers", "2 found unlisted"):
        shows(ann, text)
    ann.get_by_role("link", name="Lore").click()
    shows(ann, "Conkers fall in autumn.")
    ann.get_by_role("link", name="More", exact=True).click()
    shows(ann, "Play Sprint")

    for variant in ("pile", "sprint"):
        server.guest("Cy").post("rooms", {"game": "conkers", "variant": variant})
    ann.get_by_role("link", name="Lobby").click()
    expect(ann.locator(".room-card h3")).to_have_text(["Sprint", "Pile"])
    ann.get_by_role("radio", name="Pile").check()
    expect(ann.locator(".room-card h3")).to_have_text(["Pile"])

    ann.goto(f"/gatherings/{post(ann, 'gatherings', {'title': 'Friday'})['id']}")
    bo.goto(f"/join/{ann.locator('.ga-code').inner_text().replace(' ', '')}")
    carry_on(bo)
    ann.get_by_role("radio", name="Solo").check()
    ann.get_by_label("Conkers to find").fill("1")
    press(ann, "Add to the playlist")
    shows(ann, "Conkers to find: 1, solo")
    press(ann, "Start round 1")
    table_of(bo, 1)
    shows(bo, "0 of 1")
    press(bo, "Find a conker")
    shows(ann, "Choose round 2")

    ours = files_of_our_games()
    assert min(len(ours), len(fetched)) > 8
    assert not fetched & ours


def test_a_board_from_the_last_release_runs_unchanged(visitor, start_server, tmp_path):
    site = start_server(PYTHONPATH=str(unpack_acorns(tmp_path)), TOADSTOOL_GAMES="acorns")
    page = visitor("Ann", server=site)
    page.goto("/")
    shows(page, "Play Acorns")
    press(page, "Play Acorns")
    shows(page, "Your turn")
    expect(page.locator(".patch")).to_have_css("display", "grid")
    page.get_by_role("button", name="Go home with").press("Enter")
    expect(page.locator(".stage").get_by_role("alert")).to_be_visible()
    press(page, "Lift leaf 1")
    expect(page.locator(".journal")).to_contain_text("Ann found")

    saved = tmp_path / "replay.html"
    saved.write_bytes(page.request.get(f"/api/v1/rooms/{room_id(page)}/replay.html").body())
    assert not re.search(
        "Spilled Mushrooms|festival|feast|critter", saved.read_text().split("<body>")[1], re.IGNORECASE
    )
    page.goto(saved.as_uri())
    expect(page.get_by_role("heading", name="Ann is choosing")).to_be_visible()
