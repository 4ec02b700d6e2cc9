"""What every game's table owes a player: a chat within reach, and one move for one press."""

import time

from playwright.sync_api import expect

from tests.browser.festival_page import FestivalPage
from tests.browser.spilled_table import CLASSIC, area_button, card, helper, wait_for_turn
from tests.browser.support import PHONE, assert_accessible, host_room, wait_for_event

CLICK = """(control, [detail, timeStamp]) => {
  const click = new PointerEvent("click", {bubbles: true, cancelable: true, detail});
  control.dispatchEvent(Object.defineProperty(click, "timeStamp", {value: timeStamp}));
}"""
# Every click has a count of 1, and says that a mouse made it.
AS_ON_IOS = """
window.clicks = 0;
addEventListener("click", (click) => {
  clicks += 1;
  Object.defineProperties(click, {detail: {value: 1}, pointerType: {value: "mouse"}});
}, true);
"""


def hold(page, key):
    for _ in range(12):
        page.keyboard.down(key)
        page.evaluate("new Promise(requestAnimationFrame)")
    page.keyboard.up(key)


def test_the_chat_is_one_press_away_on_a_phone_and_tall_on_a_laptop(visitor, server):
    page = visitor("Ann", width=PHONE)
    room = host_room(page, "spilled", CLASSIC)
    bo = helper(server, room)
    for text in ("Frog first?", "Or Gopher"):
        bo.post(f"rooms/{room['id']}/chat", {"text": text})
    opener = page.get_by_role("button", name="Chat, 2 unread")
    expect(opener).to_be_in_viewport(ratio=1)
    page.reload()

    opener.tap()
    expect(page.get_by_role("group", name="Messages").get_by_text("Or Gopher")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("textbox", name="Message")).to_be_in_viewport(ratio=1)
    expect(opener).to_have_count(0)
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Chat", exact=True)).to_be_focused()

    page.set_viewport_size({"width": 1366, "height": 650})
    expect(page.get_by_role("textbox", name="Message")).to_be_in_viewport(ratio=1)
    assert page.get_by_role("group", name="Messages").bounding_box()["height"] >= 170


def test_a_held_key_or_a_double_click_makes_one_move_at_most(visitor):
    page = visitor("Ann")
    host_room(page, "spilled", CLASSIC)
    card(page, 0).focus()
    hold(page, "Enter")
    expect(area_button(page, 0)).to_be_focused()
    expect(area_button(page, 0)).to_have_attribute("aria-pressed", "false")
    area_button(page, 0).dblclick()
    wait_for_turn(page, 1)

    festival = FestivalPage(page, host_room(page, "festival"))
    forage = page.locator("[data-spot=thicket]")
    forage.focus()
    for seq, key in enumerate(["Enter", "Space", "f"], start=1):
        hold(page, key)
        wait_for_event(page, seq)
    forage.dblclick()
    wait_for_event(page, 4)
    assert festival.fetch()["seq"] == 4

    # Each press of a run is answered before the next, and the last comes late enough to be meant.
    for count, after in enumerate((0, 120, 240, 600), start=1):
        forage.evaluate(CLICK, [count, after])
        wait_for_event(page, 5 + (after == 600))
    assert festival.fetch()["seq"] == 6


def test_a_double_tap_makes_one_move_though_the_browser_does_not_count_taps(visitor):
    page = visitor("Ann", width=PHONE)
    page.add_init_script(AS_ON_IOS)
    festival = FestivalPage(page, host_room(page, "festival", {"preset": "grand"}))
    screen, began = page.context.new_cdp_session(page), time.time()

    def tap(spot, after):
        """A real touch, at a stated moment, so that a busy machine cannot stretch the pause."""
        button = page.locator(f"[data-spot={spot}]")
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind, points in ("touchStart", [point]), ("touchEnd", []):
            touch = {"type": kind, "touchPoints": points, "timestamp": began + after}
            screen.send("Input.dispatchTouchEvent", touch)

    # The last tap of the run comes late enough to be meant, and so is a quick one somewhere else.
    taps = [
        ("tree-0", 0, 1),
        ("tree-0", 0.12, 1),
        ("tree-0", 0.24, 1),
        ("tree-0", 0.36, 2),
        ("bush", 0.46, 3),
    ]
    for spot, after, moves in taps:
        tap(spot, after)
        wait_for_event(page, moves)
    assert page.evaluate("clicks") == len(taps)
    assert festival.fetch()["seq"] == 3
