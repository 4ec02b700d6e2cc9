"""The scene by keyboard, on a phone, in both themes, in motion, in a crowd and in the replay."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.festival_page import FestivalPage
from tests.browser.support import (
    DESKTOP,
    PHONE,
    announcements,
    assert_accessible,
    assert_no_sideways_scroll,
    assert_sound,
    host_room,
    join_by_link,
    open_room,
    wait_for_event,
)

# Notes each cue as it appears, since it may be gone before a slow machine could look for it.
WATCH_CUES = """() => {
  window.cues = [];
  const note = (cue) => {
    const [animation] = cue.getAnimations();
    const centreAt = (time) => {
      if (animation) animation.currentTime = time;
      const { x, y, width, height } = cue.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    };
    const [start, end] = [centreAt(0), centreAt(10000)];
    const kind = cue.className.split("-").pop();
    cues.push({ kind, text: cue.textContent, moves: !!animation, start, end });
  };
  new MutationObserver((changes) => changes.forEach((change) => change.addedNodes.forEach(note)))
    .observe(document.querySelector(".fest-effects"), { childList: true });
}"""


def hosted(page, preset):
    return FestivalPage(page, host_room(page, "festival", {"preset": preset}))


def tab_to(festival, control):
    for _ in range(60):
        festival.page.keyboard.press("Tab")
        if control.evaluate("(element) => element === document.activeElement"):
            return
    pytest.fail(f"Tab never reached {control}.")


def holds(locator, point):
    box = locator.bounding_box()
    return 0 < point[0] - box["x"] < box["width"] and 0 < point[1] - box["y"] < box["height"]


def test_a_festival_is_played_by_keyboard_alone(visitor):
    ann = hosted(visitor("Ann"), "grand")
    keys = ann.page.keyboard
    tab_to(ann, ann.scene.get_by_role("radio", checked=True))
    keys.press("ArrowRight")
    tab_to(ann, ann.guest("Mina"))
    keys.press("Enter")
    expect(ann.alert).to_have_text("You gave Mina a berry. Mina is content!")
    tab_to(ann, ann.button("Say goodbye to Mina"))
    keys.press("Space")
    expect(ann.guest("Mina")).to_have_count(0)
    expect(ann.guest("Felix")).to_be_focused()

    keys.press("2")
    expect(ann.alert).to_contain_text("under the pine")
    keys.press("n")
    expect(ann.scene.get_by_role("radio", name="Poisonous")).to_be_checked()
    keys.press("i")
    expect(ann.page.get_by_role("dialog").get_by_label("Name")).to_be_focused()
    keys.type("Bib 3\n")
    expect(ann.alert).to_have_text("You invited Bib 3.")
    expect(ann.guest("Felix")).to_be_focused()
    assert ann.fetch()["seq"] == 4

    tab_to(ann, ann.button("Pick a pet for Felix"))
    keys.press("Enter")
    tab_to(ann, ann.button("Russet"))
    keys.press("Enter")
    ann.expect_guest("Felix", "Russet is their pet")
    expect(ann.guest("Felix")).to_be_focused()

    for name in ("Close the festival", "Close it"):
        tab_to(ann, ann.button(name))
        keys.press("Enter")
    expect(ann.scene.get_by_role("heading", name="The festival is closed")).to_be_focused()


@pytest.mark.parametrize(("width", "theme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_the_scene_and_its_dialogs_are_accessible(visitor, width, theme):
    ann = hosted(visitor("Ann", width=width, theme=theme), "grand")
    ann.feed("Mina")
    assert_sound(ann.page)
    ann.press(ann.button("Invite a guest"))
    assert_accessible(ann.page)


@pytest.mark.parametrize("motion", [True, False], ids=["motion", "reduced"])
def test_food_travels_from_plate_to_guest_under_the_name_of_who_served_it(visitor, server, motion):
    bot = server.guest("Bo")
    room = bot.create("festival")
    watcher = FestivalPage(visitor(motion=motion), room)
    open_room(watcher.page, room)
    watcher.expect_food("mushroom", 3)
    watcher.page.evaluate(WATCH_CUES)
    bot.play(room, {"type": "feed", "guest": 1})
    expect(watcher.guest("Hazel")).to_contain_text("Peckish")

    cues = {cue["kind"]: cue for cue in watcher.page.evaluate("cues")}
    assert cues["deed"]["text"] == "Bo served"
    assert all(cue["moves"] == motion for cue in cues.values())
    assert holds(watcher.guest("Hazel"), cues["flight"]["end"])
    assert holds(watcher.scene.locator("[data-plate=mushroom]"), cues["flight"]["start"]) == motion


def test_a_screen_reader_hears_each_result_once(visitor, server):
    ann = hosted(visitor("Ann"), "classic")
    assert ann.feed("Hazel").startswith("You gave Hazel a mushroom.")
    bot = server.guest("Bo")
    bot.join(ann.room)
    bot.play(ann.room, {"type": "feed", "guest": 2})
    expect(announcements(ann.page)).to_contain_text("Bo gave Otto a mushroom.")
    expect(announcements(ann.page)).not_to_contain_text("Hazel")


def test_among_100_guests_the_wood_and_table_stay_in_reach(visitor, server, width):
    bot = server.guest()
    room = bot.create("festival", {"preset": "grand"})
    for number in range(94):
        bot.play(room, {"type": "invite", "name": f"{number} ".ljust(40, "W"), "likes": "both"})
    ann = FestivalPage(visitor("Ann", width=width), room)
    join_by_link(ann.page, room)

    expect(ann.button("Invite a guest")).to_be_in_viewport()
    assert "is peckish" in ann.feed("80 ".ljust(40, "W"))
    for part in (ann.alert, ann.button(re.compile("^oak,")), ann.scene.get_by_role("radiogroup")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert_no_sideways_scroll(ann.page)


@pytest.mark.parametrize("preset", ["classic", "grand"])
def test_a_heap_of_food_stays_below_the_guidance(visitor, server, preset):
    bot = server.guest("Bo")
    room = bot.create("festival", {"preset": preset})
    food = "mushroom" if preset == "classic" else "berry"
    while max(bot.state(room)["table"].values()) < 10:
        bot.play(room, {"type": "forage", "food": food})
    page = visitor("Ann")
    join_by_link(page, room)
    for width in (320, PHONE, 700, DESKTOP):
        page.set_viewport_size({"width": width, "height": 720})
        expect(page.locator(".fest")).to_have_attribute("data-compact", str(width < DESKTOP).lower())
        words = page.locator(".fest-guidance").bounding_box()
        top = min(piece.bounding_box()["y"] for piece in page.locator(".fest-pile svg").all())
        assert top >= words["y"] + words["height"], width


def test_a_won_challenge_ends_in_a_celebration_and_replays(visitor, server):
    bot = server.guest("Bo")
    room = one_meal_from_winning(bot)
    ann = FestivalPage(visitor("Ann", width=PHONE), room)
    join_by_link(ann.page, room)
    assert ann.feed("Russet", "berry").endswith("The challenge is won!")
    expect(ann.scene.get_by_role("heading", name="Everyone is content!")).to_be_focused()
    expect(ann.button("Play again")).to_be_visible()
    expect(ann.journal).to_contain_text("The secret is revealed")
    expect(ann.journal).not_to_contain_text("closed the festival")
    ann.scene.get_by_role("link", name="the replay").click()
    expect(ann.page.get_by_text("Every random draw matches the revealed secret.")).to_be_attached()

    ann.page.goto(f"/rooms/{room['id']}/replay?at=0")
    wait_for_event(ann.page, 0)
    ann.expect_guest("Russet", "hungry")
    ann.page.keyboard.press("ArrowRight")
    expect(ann.scene.locator(".fest-message")).to_contain_text("Bo gave Dawdle a poisonous mushroom.")
    assert_no_sideways_scroll(ann.page)


def one_meal_from_winning(bot):
    """Luck decides, so this plays challenges until one goes well."""
    meals = [(4, "poisonous"), (3, "mushroom"), (3, "mushroom"), (5, "berry"), (2, "berry"), (2, "berry")]
    while True:
        room = bot.create("festival", {"preset": "challenge"})
        served = all(find(bot, room, food) and feed(bot, room, guest, food) for guest, food in meals)
        if served and find(bot, room, "berry"):
            return room


def find(bot, room, food):
    plate = {"mushroom": "mushrooms", "berry": "berries", "poisonous": "poisonous"}[food]
    while not bot.state(room)["table"][plate]:
        if not bot.act(room, {"type": "forage", "food": food}).is_success:
            return False
    return True


def feed(bot, room, guest, food):
    return bot.act(room, {"type": "feed", "guest": guest, "food": food}).is_success
