"""After the last day: the result, the post-mortem, trying again and the replay."""

from playwright.sync_api import expect

from tests.browser.spilled_table import (
    CLASSIC,
    CLASSIC_WIN,
    area,
    button,
    ending,
    expect_mushrooms,
    helper,
    lose,
    send,
)
from tests.browser.support import (
    PHONE,
    assert_accessible,
    assert_sound,
    host_room,
    open_room,
    room_id,
)


def test_the_post_mortem_finds_the_losing_move_and_the_retry_is_not_a_clean_win(visitor, server):
    page = visitor("Ann", width=PHONE, theme="dark")
    room = host_room(page, "spilled", {**CLASSIC, "mode": "free"})
    bot = helper(server, room)
    lose(bot, room)
    expect(ending(page)).to_contain_text("15 mushrooms still out there")
    expect(ending(page).get_by_role("link")).to_have_text("See where it went wrong")
    review = page.get_by_role("region", name="Post-mortem")
    expect(review.locator(".sp-bars .sr-only")).to_contain_text(
        ["Day 1: 85 winning lines", "Day 2: 12 winning lines", "Day 3: 0 winning lines"]
    )
    expect(review).to_contain_text("The game was lost on day 2, by sending Penguin to the Beach.")
    expect(review).to_contain_text("Why it lost: The Jungle needed 15 more, and at most 14 could still")
    review.get_by_text("What would have won?").click()
    expect(review.get_by_text("which kept")).to_be_visible()
    assert_sound(page)

    button(page, "Watch a solution").click()
    solution = page.get_by_role("dialog", name="A solution")
    for _ in range(7):
        solution.get_by_role("button", name="Next day").click()
    expect(solution.locator(".sp-cleared")).to_have_count(3)
    assert_accessible(page)
    page.keyboard.press("Escape")

    button(page, "Try from the day it went wrong").click()
    expect_mushrooms(page, [17, 21, 15])
    expect(area(page, 0)).to_be_in_viewport(ratio=0.99)
    lose(bot, room)
    button(page, "Retry").click()
    expect_mushrooms(page, [20, 21, 15])
    bot.play(room, {"type": "hint", "turn": bot.state(room)["turn"], "level": 1})
    for move in CLASSIC_WIN:
        send(bot, room, move)
    expect(ending(page)).to_contain_text("Won on day 7 with 2 rewinds and 1 hint.")
    expect(ending(page)).not_to_contain_text("clean")


def test_a_spectator_tries_from_the_day_it_went_wrong_in_a_room_of_their_own(visitor, server):
    bot = server.guest("Bo")
    room = bot.create("spilled", CLASSIC)
    lose(bot, room)
    page = visitor()
    open_room(page, room)
    expect(button(page, "Retry")).to_have_count(0)
    button(page, "Ask the solver about this game").click()
    button(page, "Try from the day it went wrong").click()

    expect_mushrooms(page, [17, 21, 15])
    assert bot.room(room_id(page))["parent"]["room"] == room["id"]
    assert bot.state(room)["status"] == "lost"


def test_the_replay_marks_abandoned_days_and_works_from_disk(visitor, server, tmp_path):
    bot = server.guest("Bo")
    room = bot.create("spilled", CLASSIC)
    for move in (CLASSIC_WIN[0], [1, 0], [0, 1]):
        send(bot, room, move)
    bot.play(room, {"type": "rewind", "turn": 3, "day": 2})
    for move in CLASSIC_WIN[1:]:
        send(bot, room, move)
    (saved := tmp_path / "replay.html").write_bytes(bot.get(f"rooms/{room['id']}/replay.html").content)

    page = visitor(offline=True)
    page.goto(saved.as_uri())
    expect(page.locator(".event-row.abandoned")).to_have_count(2)
    expect(page.locator(".event-row.abandoned", has_text="Day 1")).to_have_count(0)
    page.locator(".event-row", has_text="Day 7").click()
    expect(ending(page)).to_contain_text("Won on day 7 with 1 rewind.")
    assert page.locator(".sp-portrait").first.evaluate("(image) => image.naturalWidth") > 0
    expect(page.get_by_role("region", name="Post-mortem")).to_have_count(0)


def test_a_deal_that_could_never_be_won_blames_no_move(visitor, server):
    puzzle = {
        "critters": ["frog"] * 8,
        "locations": [{"type": kind, "mushrooms": 40} for kind in ("beach", "canyon", "jungle")],
    }
    page = visitor("Ann")
    room = host_room(page, "spilled", {"puzzle": puzzle, "mode": "free"})
    lose(helper(server, room), room)
    expect(ending(page).get_by_role("link")).to_have_text("Could it have been won?")
    expect(page.get_by_role("region", name="Post-mortem")).to_contain_text("this deal could never be won")
