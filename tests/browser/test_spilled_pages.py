"""Ways into a game: the Start card, puzzle files, the daily puzzle, the tutorial and the collection."""
# ruff: noqa: RUF001 (the pages use typographic apostrophes)

import json
import re
from urllib.parse import unquote

from playwright.sync_api import expect

from tests.browser.spilled_table import (
    GAMES,
    button,
    card,
    ending,
    expect_mushrooms,
    play,
    wait_for_turn,
    win_by_hints,
)
from tests.browser.support import (
    PHONE,
    assert_accessible,
    assert_no_sideways_scroll,
    assert_sound,
    bot_of,
    room_id,
)
from tests.support.server import ROOT

ICONS = ROOT / "frontend/node_modules/@iconify-json/fluent-emoji-flat/icons.json"

CLASSIC_FILE = GAMES[0]["puzzle"]


def open_options(page):
    page.goto("/more")
    start = page.locator(".sp-start")
    start.get_by_role("button", name="Options").click()
    expect(start.get_by_label("Seed")).to_be_visible()
    return start


def upload(start, content):
    start.get_by_label("puzzle file").set_input_files(
        {"name": "mine.json", "mimeType": "", "buffer": content}
    )


def test_one_click_deals_a_stranger_a_winnable_puzzle(visitor, server):
    page = visitor()
    page.goto("/")
    expect(page.get_by_role("link", name="Learn in a minute")).to_have_attribute("href", "/tutorial")
    page.get_by_role("button", name="Deal a puzzle").click()
    expect(card(page, 0)).to_be_enabled()
    assert server.stranger().state(room_id(page))["winning_lines"] >= 2000


def test_the_options_reach_the_room(visitor, server):
    page = visitor(width=PHONE, theme="dark")
    start = open_options(page)
    start.get_by_label("Medium").check()
    start.get_by_label("Vote").check()
    expect(start).to_contain_text("Everyone votes on each move")
    start.get_by_label("Pack").select_option("wildwood")
    start.get_by_label("Seed").fill("acorn")
    assert_sound(page)
    start.get_by_label("Seed").press("Enter")
    state = server.stranger().state(room_id(page))
    assert [state[key] for key in ("difficulty", "mode", "pack", "seed")] == [
        "medium",
        "vote",
        "wildwood",
        "acorn",
    ]
    expect(card(page, 0)).to_be_enabled()
    assert_no_sideways_scroll(page)

    start = open_options(page)
    start.get_by_label("ready-made").select_option("classic")
    start.get_by_role("button", name="Play it").click()
    expect_mushrooms(page, [20, 21, 15])


def test_a_puzzle_file_is_checked_before_play(visitor):
    visitor.allow("status of 400")
    page = visitor()
    start = open_options(page)
    checks = []
    page.on("request", lambda request: request.url.endswith("puzzles/check") and checks.append(request))

    upload(start, b" " * 70_000)
    expect(start.get_by_role("alert")).to_contain_text("mine.json is too large")
    assert checks == []

    upload(start, json.dumps(CLASSIC_FILE).replace("gopher", "gofer").encode())
    expect(start.get_by_role("alert")).to_contain_text("did you mean", ignore_case=True)

    upload(start, json.dumps(CLASSIC_FILE).replace("21", "999").encode())
    expect(start.get_by_role("status")).to_contain_text("mine.json cannot be won")

    with page.expect_download() as example:
        start.get_by_role("link", name="this example").click()
    upload(start, example.value.path().read_text().replace("frog", " FROG").encode("utf-16"))
    expect(start.get_by_role("status")).to_contain_text("mine.json is hard, with 85 winning lines.")
    start.get_by_role("button", name="Play this file").click()
    expect_mushrooms(page, [20, 21, 15])


def test_the_daily_result_has_no_spoiler_and_starts_a_streak(visitor, server):
    page = visitor("Ann", permissions=["clipboard-read", "clipboard-write"])
    page.goto("/daily")
    page.get_by_role("button", name="Play today’s puzzle").click()
    room = page.request.get(f"/api/v1/rooms/{room_id(page)}").json()
    page.goto("/daily")
    expect(page.get_by_role("link", name="Carry on")).to_have_attribute("href", f"/rooms/{room['id']}")

    win_by_hints(bot_of(page, server), room)
    page.get_by_role("link", name="Carry on").click()
    button(page, "Copy result").click()
    expect(button(page, "Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert room["state"]["daily"] in copied
    assert "Won on day" in copied
    cards = room["state"]["cards"]
    assert not [kind for kind in [*cards["critters"], *cards["areas"], room["id"]] if kind in copied.lower()]

    page.goto("/daily")
    expect(page.locator(".sp-share")).to_have_text(copied)
    assert_accessible(page)
    page.goto("/me")
    expect(page.get_by_text("Daily streak: 1 day")).to_be_visible()
    expect(page.get_by_text(re.compile("Daily of .*, won on day"))).to_be_visible()
    row = page.get_by_role("row", name=room["state"]["difficulty"])
    expect(row.get_by_role("cell")).to_have_text(["1", "1", "0"])


def test_the_tutorial_guides_three_days_and_forgives_a_stray_move(visitor):
    page = visitor(width=PHONE)
    page.goto("/tutorial")
    expect(page.get_by_role("heading", name="Learn Spilled Mushrooms")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Start the tutorial").click()
    coach = page.locator("[data-coach]")
    expect(coach).to_contain_text("Choose the Frog card.")
    expect(page.get_by_role("list", name="Queue")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    play(page, 1, 2)
    button(page, "Back to the lesson").click()

    for turn in (2, 3, 4):
        wait_for_turn(page, turn)
        page.locator(".sp-slot [data-recommended]").click()
        page.locator(".sp-area [data-recommended]").dblclick()
    expect(coach).to_contain_text("That is the whole game.")
    for turn, index in ((5, 0), (6, 0), (7, 1)):
        wait_for_turn(page, turn)
        play(page, 0, index)
    expect(ending(page)).to_contain_text("Won on day 6")

    page.goto("/")
    expect(page.get_by_role("link", name="Endgame run")).to_be_visible()
    expect(page.get_by_text("New here?")).to_have_count(0)


def test_the_collection_draws_every_card_with_its_own_picture(visitor, server, width):
    packs = server.stranger().get("spilled/cards").json()["packs"]
    critters = [face for pack in packs for face in pack["cards"]["critters"].values()]
    areas = [face for pack in packs for face in pack["cards"]["areas"].values()]
    page = visitor(width=width, theme="light" if width == PHONE else "dark")
    page.goto("/cards")
    expect(page.locator(".sp-card")).to_have_count(len(critters) + len(areas))
    pictures = page.locator(".sp-portrait").evaluate_all("(images) => images.map((image) => image.src)")
    icons = json.loads(ICONS.read_text())["icons"]
    for face, picture in zip(critters, pictures, strict=True):
        drawing = unquote(picture) if picture.startswith("data:") else page.request.get(picture).text()
        assert icons[face["art"]]["body"].replace('"', "'") in drawing.replace('"', "'"), face["art"]
    scenery = page.locator(".sp-landscape").evaluate_all("(all) => all.map((one) => one.innerHTML)")
    assert len(set(scenery)) == len({face["art"] for face in areas})
    page.get_by_text("A day, step by step").click()
    assert_sound(page)
