"""What every game's table owes a player: a chat within reach, and one move for one press."""

from playwright.sync_api import expect

from tests.browser.festival_page import FestivalPage
from tests.browser.spilled_table import CLASSIC, area_button, card, helper, wait_for_turn
from tests.browser.support import PHONE, assert_accessible, host_room, wait_for_event

CLICK = """(control, [pointerType, detail, timeStamp]) => {
  const click = new PointerEvent("click", {bubbles: true, cancelable: true, pointerType, detail});
  control.dispatchEvent(Object.defineProperty(click, "timeStamp", {value: timeStamp}));
}"""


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
    for pointer, meant in (("mouse", 600), ("touch", 350)):
        seq = festival.fetch()["seq"]
        for detail, after in enumerate((0, 120, 240, meant), start=1):
            forage.evaluate(CLICK, [pointer, detail, after])
            wait_for_event(page, seq + 1 + (after == meant))
        assert festival.fetch()["seq"] == seq + 2
