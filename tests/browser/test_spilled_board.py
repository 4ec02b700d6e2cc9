"""One player at the board: choosing, previews, the day's animation, the journal and the keyboard."""
# ruff: noqa: RUF001 (the pages use typographic apostrophes)

import re

from playwright.sync_api import expect

from tests.browser.spilled_table import (
    CLASSIC,
    CLASSIC_WIN,
    GAMES,
    area,
    area_button,
    button,
    card,
    choose,
    ending,
    expect_mushrooms,
    helper,
    journal,
    play,
    prompt,
    send,
    wait_for_turn,
)
from tests.browser.support import (
    announcements,
    assert_accessible,
    assert_sound,
    host_room,
    open_room,
)

# Notes every picture that the stage shows, as its phase and each area's mushrooms and critters.
WATCH_THE_STAGE = """
() => {
  const stage = document.querySelector(".sp-stage");
  window.pictures = {};
  new MutationObserver(() => {
    pictures[stage.dataset.phase ?? "morning"] = [...stage.children].map((area) => [
      Number(area.querySelector(".sp-count-now").textContent),
      ...[...area.querySelectorAll(".sp-stats")].map((stats) => stats.textContent.match(/\\d+/g).join("/")),
    ]);
  }).observe(stage, { attributeFilter: ["data-phase"] });
}
"""


def test_a_chosen_card_tags_each_area_with_the_haul_of_the_whole_day(visitor):
    page = visitor("Ann")
    host_room(page, "spilled", CLASSIC)
    play(page, 0, 1)
    wait_for_turn(page, 1)
    card(page, 1).click()
    expect(page.locator(".sp-prompt")).to_contain_text("Each tag is the whole day’s haul")
    # Goose gathers nothing in the Jungle, but Grizzly still gathers 4 in the Canyon.
    expect(area(page, 2).locator(".sp-area-tag .sp-wide-only")).to_have_text("Day’s haul 4")


def test_a_move_is_previewed_and_nothing_happens_until_it_is_confirmed(visitor, server, width):
    page = visitor("Ann", width=width, theme="dark" if width < 400 else "light")
    room = host_room(page, "spilled", CLASSIC)
    expect(area(page, 1).locator("[data-state=spilled]")).to_have_count(21)
    expect(card(page, 0)).to_contain_text("Grizzly: 3 baskets, 2 time")
    expect(page.get_by_role("list", name="Queue").get_by_role("listitem")).to_have_count(6)

    choose(page, 0, 1)
    expect(prompt(page)).to_contain_text("Preview: gathers 4 today, leaving 52.")
    expect(prompt(page)).to_contain_text("20 short at the Beach, 9 short at the Canyon and 15 short")
    expect(area(page, 1).locator(".sp-forecast b")).to_have_text(["12", "9 short"])
    expect(area(page, 1).locator("[data-state=marked]")).to_have_count(4)
    expect(area(page, 1).locator(".sp-token")).to_contain_text("Grizzly: 4 baskets, 3 time")
    expect(page.get_by_text("+1 basket (now 4) and +1 time (now 3) from the Canyon")).to_be_in_viewport(
        ratio=1
    )
    assert server.stranger().room(room)["seq"] == 0
    queue = page.get_by_role("list", name="Queue")
    for needed in (area(page, 0), card(page, 1), button(page, "Send Grizzly to the Canyon"), queue):
        expect(needed).to_be_in_viewport(ratio=1)
    assert_sound(page)

    button(page, "Send Grizzly to the Canyon").click()
    expect_mushrooms(page, [20, 17, 15])
    expect(area(page, 1).locator("[data-state=spilled]")).to_have_count(17)
    expect(area(page, 1).locator(".sp-forecast b")).to_have_text(["8", "9 short"])
    expect(page.locator("[aria-current=step]")).to_have_text("Day 2")


def test_a_day_plays_out_in_order_and_can_be_skipped(visitor):
    page = visitor("Ann", motion=True)
    host_room(page, "spilled", CLASSIC)
    expect(card(page, 0)).to_be_visible()
    page.evaluate(WATCH_THE_STAGE)
    play(page, 1, 1)
    wait_for_turn(page, 1)
    expect(button(page, "Skip")).to_have_count(0)
    assert list(page.evaluate("pictures").items()) == [
        ("arrive", [[20], [21, "1/4"], [15]]),
        ("effects", [[20], [21, "2/5"], [15]]),
        ("gather", [[20], [19, "2/5"], [15]]),
        ("night", [[20], [19], [15, "2/5"]]),
        ("age", [[20], [19], [15, "2/4"]]),
        ("morning", [[20], [19], [15, "2/4"]]),
    ]

    # From here no frame ends by itself.
    page.evaluate("() => { window.setTimeout = () => 0; }")
    play(page, 0, 0)
    expect(page.locator("[data-phase=arrive]")).to_be_visible()
    button(page, "Skip").click()
    expect_mushrooms(page, [18, 19, 13])


def test_the_journal_explains_each_number(visitor, server):
    bot = server.guest("Bo")
    room = bot.create("spilled", CLASSIC)
    for move in CLASSIC_WIN:
        send(bot, room, move)
    page = visitor()
    open_room(page, room)
    for sentence in (
        "Day 1: Bo sends Gopher to the Canyon",
        "Gopher gets +1 basket (now 2) and +1 time (now 5) from the Canyon, as it entered.",
        "Gopher gathers 2 at the Canyon (19 left).",
        "At night Gopher moves to the Jungle, by its own trait.",
        "Rhino gets +1 basket (now 2) from its own trait, as Gopher entered.",
        "Penguin does not age, thanks to the Beach.",
        "A new Goose joins the Canyon, summoned by Goose’s trait.",
        "Frog gathers nothing at the Jungle, because of the area’s trait: “Critters gather here only with 2",
        "Crocodile is out of time and leaves the Jungle.",
        "That clears the Beach! Penguin and Rhino go home.",
        "That clears the Canyon! Goose (×3) go home.",
    ):
        expect(journal(page)).to_contain_text(sentence)


def test_a_whole_game_by_keyboard_with_each_day_announced(visitor):
    page = visitor("Ann")
    host_room(page, "spilled", CLASSIC)
    expect(card(page, 0)).to_be_visible()
    for _ in range(30):
        page.keyboard.press("Tab")
        if card(page, 0).evaluate("(card) => card === document.activeElement"):
            break

    for day, (slot, index) in enumerate(CLASSIC_WIN, 1):
        expect(card(page, 0)).to_be_focused()
        if slot == 1:
            page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        expect(page.locator(".sp-area-button:focus")).to_have_count(1)
        while not area_button(page, index).evaluate("(area) => area === document.activeElement"):
            page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        expect(prompt(page)).to_contain_text("Preview: gathers")
        page.keyboard.press("Enter")
        expect(announcements(page)).to_contain_text(f"Day {day}: Ann sends")

    expect(announcements(page)).to_contain_text("The game is won!")
    expect(ending(page).get_by_role("heading", name="A clean win!")).to_be_focused()


def test_with_no_open_area_the_player_waits(visitor, server):
    game = next(game for game in GAMES if "wait" in game["cases"] and "won" in game["cases"])
    moves = [day["move"] for day in game["days"]]
    page = visitor("Ann")
    bot = helper(server, room := host_room(page, "spilled", {"puzzle": game["puzzle"], "mode": "free"}))
    for move in moves[: moves.index("wait")]:
        send(bot, room, move)

    expect(prompt(page)).to_contain_text("No area is open")
    expect(card(page, 0)).to_be_disabled()
    button(page, "Wait a day").click()
    expect(journal(page)).to_contain_text("Ann waits, as no area is open")
    expect_mushrooms(page, game["days"][moves.index("wait")]["mushrooms"])


def test_hints_come_in_three_steps_and_a_lost_cause_offers_a_rewind(visitor):
    page = visitor("Ann")
    host_room(page, "spilled", CLASSIC)
    play(page, 0, 0)
    wait_for_turn(page, 1)
    note = page.locator(".sp-note")

    button(page, "Hint").click()
    assert_accessible(page)
    button(page, "Can we still win?").click()
    expect(note).to_contain_text("This game can still be won.")
    button(page, "Which critter?").click()
    expect(note).to_contain_text(re.compile(r"(Penguin|Goose) can lead to a win\."))
    expect(page.locator("button[data-recommended]")).to_have_count(1)
    button(page, "Which move?").click()
    expect(note).to_contain_text(re.compile(r"\w+ to the \w+ leads to a win\."))

    play(page, 0, 0)
    wait_for_turn(page, 2)
    button(page, "Hint").click()
    button(page, "Can we still win?").click()
    expect(note).to_contain_text("This game can no longer be won.")
    button(page, "Rewind to day 2").click()
    expect_mushrooms(page, [17, 21, 15])

    button(page, "Rewind").click()
    page.get_by_role("button", name="Retry from day 1").click()
    expect_mushrooms(page, [20, 21, 15])
    expect(journal(page)).to_contain_text("Attempt 3 begins.")


def test_any_card_can_be_read(visitor):
    page = visitor("Ann")
    host_room(page, "spilled", CLASSIC)
    page.locator(".sp-queue [data-kind=crocodile]").click()
    expect(page.get_by_role("dialog", name="Crocodile")).to_contain_text("Gathers only while it is alone.")
    page.keyboard.press("Escape")

    button(page, "Rules").click()
    expect(page.get_by_role("dialog", name="How to play").locator(".sp-card")).to_have_count(11)
    assert_accessible(page)


def test_a_rooms_first_load_is_under_200_kb(visitor, server):
    bot = server.guest("Bo")
    room = bot.create("spilled", {"pack": "wildwood", "seed": "heavy"})
    page = visitor()
    open_room(page, room)
    expect(page.locator(".sp-card")).to_have_count(2)
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    print(f"First load: {sum(sizes)} bytes")
    assert 100_000 < sum(sizes) < 200_000
