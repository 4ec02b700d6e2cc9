"""The daily in the player's own time zone, its archive and crowd, and a link to a deal."""
# ruff: noqa: RUF001 (the pages use typographic apostrophes)

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.spilled_table import play_out, win_by_hints
from tests.browser.support import (
    PHONE,
    assert_accessible,
    assert_sound,
    bot_of,
    open_room,
    post,
    press,
    room_id,
    wait_until_live,
)
from tests.spilled.support import CLASSIC, CLASSIC_WIN, play, play_first_moves

LOS_ANGELES = "America/Los_Angeles"


def test_an_open_page_turns_over_at_the_players_midnight_though_the_day_has_25_hours(visitor, server):
    reply = server.stranger().get("spilled/daily").json()
    page = visitor(timezone_id=LOS_ANGELES)
    page.clock.install(
        time=datetime.combine(date(2030, 11, 3), time(0, 10), ZoneInfo(LOS_ANGELES)).timestamp()
    )
    page.route("**/daily?date=*", lambda route: route.fulfill(json=reply | {"date": route.request.url[-10:]}))
    page.goto("/daily")
    expect(page.locator("time")).to_have_text("Sunday, 3 November 2030")
    expect(page.get_by_role("timer")).to_contain_text("24:4")
    page.clock.fast_forward("24:30:00")
    expect(page.get_by_role("timer")).to_contain_text("00:1")
    expect(page.locator("time")).to_have_text("Sunday, 3 November 2030")
    page.clock.fast_forward("20:00")
    expect(page.locator("time")).to_have_text("Monday, 4 November 2030")


def test_a_device_with_the_wrong_date_still_gets_its_zones_today_and_can_play_the_archive(visitor, server):
    page = visitor("Ann", width=PHONE, timezone_id="Pacific/Kiritimati")
    page.clock.install(time=(datetime.now(UTC) - timedelta(days=400)).timestamp())
    page.goto("/daily")
    today = datetime.now(ZoneInfo("Pacific/Kiritimati")).date()
    expect(page.locator("time")).to_have_attribute("datetime", str(today))

    page.get_by_role("button", name="Previous month").click()
    page.get_by_role("link", name="Monday").first.click()
    page.get_by_role("button", name="Play this puzzle").click()
    wait_until_live(page)
    ann = bot_of(page, server)
    ending = play_first_moves(ann, room_id(page))
    assert (ending["archive"], date.fromisoformat(ending["daily"]).isoweekday()) == (True, 1)
    crowd = page.get_by_role("region", name="first attempt")
    expect(crowd).to_contain_text("You are the first to finish.")

    page.goto(f"/daily?date={ending['daily']}")
    expect(crowd).to_contain_text("100%")
    mark = {"won": "late", "lost": "lost"}[ending["status"]]
    expect(page.locator(".sp-calendar [aria-current]")).to_have_attribute("data-mark", mark)
    assert_sound(page)


def test_a_link_gives_a_stranger_the_same_deal_and_then_both_see_both_results(visitor, server):
    ann, friend = visitor("Ann"), visitor(width=PHONE)
    room = post(ann, "rooms", {"game": "spilled", "options": {"puzzle": CLASSIC}, "visibility": "private"})
    play(bot_of(ann, server), room, CLASSIC_WIN)
    ann.goto(f"/rooms/{room['id']}")
    ann.get_by_role("button", name="Send this deal").click()
    link = ann.get_by_label("Link to this deal").input_value()
    ann.keyboard.press("Escape")

    friend.goto(f"{link}).")
    expect(friend.get_by_role("heading", name="A deal from Ann")).to_be_visible()
    assert_accessible(friend)
    friend.get_by_role("button", name="Play this deal").click()
    wait_until_live(friend)
    play_first_moves(bot_of(friend, server), room_id(friend))
    for page in (friend, ann):
        results = page.get_by_role("list", name="Results")
        expect(results).to_contain_text("Won on day 7")
        ann.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(results).to_contain_text("short")
    assert_sound(friend)


def test_a_link_to_a_date_with_no_puzzle_says_so_and_offers_todays(visitor):
    visitor.allow("status of 400.*date=2019")
    page = visitor(width=PHONE)
    for link, reason in [
        ("2026-02-31", "does not exist"),
        ("soon", "does not exist"),
        ("2019-12-31", "does not go back that far"),
        ("2999-01-01", "has not begun"),
    ]:
        page.goto(f"/daily?date={link}")
        expect(page.get_by_text("so here is today’s puzzle")).to_contain_text(reason)
        expect(page.get_by_role("button", name="Play today’s puzzle")).to_be_visible()


def test_a_lost_daily_that_is_won_in_a_new_room_counts_for_the_streak(visitor, server):
    page = visitor("Ann", timezone_id="UTC")
    room = post(page, "spilled/daily")
    ann = bot_of(page, server)
    open_room(page, room)
    play_out(page, server, min)
    press(page, "Try it in a new room")
    expect(page.get_by_role("link", name="Forked from another game")).to_be_visible()
    win_by_hints(ann, {"id": room_id(page)})
    page.goto("/daily")
    expect(page.locator(".sp-poster dd").first).to_have_text("1 day")


def test_a_lost_daily_can_be_retried_after_playing_again(visitor, server):
    page = visitor("Ann", timezone_id="UTC")
    room = post(page, "spilled/daily")
    open_room(page, room)
    play_out(page, server, min)
    post(page, f"rooms/{room['id']}/rematch")
    page.goto("/daily")
    page.get_by_text("Go back and retry").click()
    press(page, "Retry")
    expect(page.get_by_role("link", name="Forked from another game")).to_be_visible()
    win_by_hints(bot_of(page, server), {"id": room_id(page)})
    page.goto("/daily")
    expect(page.locator(".sp-poster dd").first).to_have_text("1 day")


def test_unfinished_dailies_are_told_apart(visitor):
    page = visitor("Ann", width=PHONE)
    for day in ("2026-01-05", "2026-01-12"):
        post(page, "spilled/daily", {"date": day})
    post(page, "spilled/daily")
    page.goto("/")
    captions = page.get_by_role("list", name="Your unfinished games").locator("small")
    expect(captions).to_have_text([re.compile(r"Daily of \d+ \w+ \d{4}, day 1")] * 3)
    assert len(set(captions.all_inner_texts())) == 3
