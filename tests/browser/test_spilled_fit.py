"""The board fits the screens that people have, and a preview tells the truth on each."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands_table import hands_room, shelve
from tests.browser.spilled_table import (
    area,
    area_button,
    button,
    card,
    choose,
    helper,
    prompt,
    send,
    wait_for_turn,
)
from tests.browser.support import PHONE, assert_no_sideways_scroll, host_room

SCREENS = [
    *[(320, 568), (375, 667), (390, 844), (667, 375), (844, 340)],
    *[(768, 1024), (1024, 600), (1280, 720), (1366, 650), (1920, 1080)],
]
# The longest texts that ship, in hand on day 4 while the first area is full.
WORDIEST = {
    "critters": ["rhino", "wolf", "sheep", "mouse", "frog", "ant", "butterfly", "turtle"],
    "locations": [{"type": kind, "mushrooms": 40} for kind in ("canyon", "river", "cave")],
}
# Each match of a selector that reaches outside its nearest `holder`, or with none, outside the window.
SPILLS = """
([selector, holder]) => [...document.querySelectorAll(selector)].flatMap((element) => {
  const inner = element.getBoundingClientRect();
  const outer = element.closest(holder)?.getBoundingClientRect()
    ?? new DOMRect(0, 0, innerWidth, innerHeight);
  const by = Math.max(
    outer.left - inner.left, inner.right - outer.right, outer.top - inner.top, inner.bottom - outer.bottom);
  return by > 1 ? [`${element.className} by ${by} px in ${innerWidth}x${innerHeight}`] : [];
})
"""


def spills(page, selector, holder=None):
    return page.evaluate(SPILLS, [selector, holder])


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


@pytest.mark.parametrize("company", [False, True], ids=["alone", "co-op"])
def test_the_hand_the_areas_and_the_tools_fit_every_usual_screen(visitor, server, company):
    page = visitor("Ann")
    room = host_room(page, "spilled", {"puzzle": WORDIEST, "mode": "free"})
    if company:
        helper(server, room)
    for turn in range(3):
        choose(page, 0, 0)
        area_button(page, 0).click()
        wait_for_turn(page, turn + 1)
    choose(page, 0, 1)
    expect(prompt(page)).to_contain_text("Preview")
    page.evaluate("scrollTo(0, 0)")

    for screen in SCREENS:
        resize(page, *screen)
        assert spills(page, ".sp-area, .sp-slot, .sp-top .button") == []
        assert spills(page, ".sp-token .sp-stat", ".sp-token") == []
        assert spills(page, ".sp-forecast b", ".sp-forecast") == []
        assert_no_sideways_scroll(page)
        for tool in ("Hint", "Rewind", "Rules"):
            box, label = (
                button(page, tool).bounding_box(),
                button(page, tool).get_by_text(tool).bounding_box(),
            )
            assert min(box["width"], box["height"]) >= 44
            assert label["width"] > 15


def test_hands_fits_every_usual_screen_at_every_size_of_table(visitor, server):
    # The creator holds the wordiest cards, however many places there are.
    critters = "wolf wolf wolf wolf mouse ant butterfly wolf"
    shelve(server, critters, {"swamp": 40, "river": 40, "cave": 40}, sizes=(2, 3, 4), pack="wildwood")
    page = visitor("Ann")
    for places in (2, 3, 4):
        room = hands_room(page, places, pack="wildwood")
        for name in ("Bartholomew the Bold", "Cy", "Di")[: places - 1]:
            helper(server, room, name)
        choose(page, 0, 1)
        expect(prompt(page)).to_contain_text("Preview")
        page.evaluate("scrollTo(0, 0)")
        for screen in SCREENS:
            resize(page, *screen)
            assert spills(page, ".sp-area, .sp-own, .sp-others, .sp-top .button") == []
            assert spills(page, ".sp-held > *, .sp-holder > *", "button") == []
            assert spills(page, ".sp-card .sp-stat", ".sp-card") == []
            assert spills(page, ".sp-owner", "li") == []
            assert_no_sideways_scroll(page)


def test_large_text_stays_inside_the_cards(visitor):
    page = visitor()
    page.goto("/cards")
    expect(page.locator(".sp-card").first).to_be_visible()
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect(page.locator(".sp-card").first).to_have_css("font-size", "26px")
    for screen in ((320, 568), (1280, 720)):
        resize(page, *screen)
        assert spills(page, ".sp-stat, .sp-card-name, .sp-card-text span", ".sp-card") == []


def test_a_phone_gives_the_reason_for_a_preview_and_says_when_there_is_none(visitor, server):
    visitor.allow("status of 503")
    page = visitor("Ann", width=PHONE)
    critters = ["grizzly", "frog", "crocodile", "goose", "gopher", "penguin", "rhino", "sheep"]
    locations = [{"type": kind, "mushrooms": 20} for kind in ("beach", "canyon", "jungle")]
    room = host_room(
        page, "spilled", {"puzzle": {"critters": critters, "locations": locations}, "mode": "free"}
    )
    page.route("**/previews", lambda route: route.fulfill(status=503))
    send(helper(server, room), room, [0, 2])
    wait_for_turn(page, 1)
    failure = page.get_by_role("alert").filter(has_text="The preview could not be loaded.")
    expect(failure).to_be_in_viewport(ratio=1)
    page.unroute("**/previews")
    button(page, "Try again").tap()
    expect(failure).to_have_count(0)

    card(page, 0).tap()
    expect(area(page, 2).locator(".sp-area-tag")).to_have_text("0 3 in all", use_inner_text=True)
    area_button(page, 2).tap()
    expect(prompt(page)).to_contain_text("gathers 3 today (none by Crocodile)")
    expect(page.get_by_text("Crocodile gathers nothing at the Jungle, because")).to_be_in_viewport(ratio=1)


def test_a_hint_tells_a_deal_that_never_could_be_won(visitor):
    page = visitor("Ann")
    locations = [{"type": kind, "mushrooms": 999} for kind in ("beach", "canyon", "jungle")]
    host_room(page, "spilled", {"puzzle": WORDIEST | {"locations": locations}})
    button(page, "Hint").click()
    button(page, "Can we still win?").click()
    expect(page.locator(".sp-note")).to_have_text("This deal cannot be won, and never could be.")
