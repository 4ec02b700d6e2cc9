"""A streak counts dates on the player's own wall, however many hours each of them has."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.support import bot_of, room_id, wait_until_live
from tests.spilled.support import CLASSIC_WIN, play
from tests.support import time_travel

EARLY, LATE = time(0, 10), time(23, 50)
SCHEDULE = """
from toadstool_games.spilled.models import AuthoredPuzzle

for day in {days}:
    puzzle = AuthoredPuzzle.objects.get(slug="classic")
    puzzle.pk, puzzle.slug, puzzle.daily_on = None, f"on-{{day}}", day
    puzzle.save()
"""


@pytest.mark.parametrize(
    ("zone", "change", "times"),
    [
        # Over 48 hours pass between the first two wins, and the last two share a date in UTC.
        ("America/Los_Angeles", date(2030, 11, 3), (EARLY, LATE, EARLY)),
        # Under 24 hours pass between the first win and the last.
        ("Australia/Sydney", date(2030, 10, 6), (LATE, EARLY, EARLY)),
    ],
    ids=["a day of 25 hours", "a day of 23 hours"],
)
def test_a_streak_runs_across_a_change_of_the_clocks(visitor, start_server, zone, change, times):
    server = start_server(command=time_travel.COMMAND)
    days = [change + timedelta(offset) for offset in (-1, 0, 1)]
    server.manage("shell", "-c", SCHEDULE.format(days=[str(day) for day in days]))
    page = visitor("Ann", server=server, timezone_id=zone)

    def visit(day, at):
        moment = datetime.combine(day, at, ZoneInfo(zone))
        time_travel.go_to(server, moment)
        page.clock.set_system_time(moment.timestamp())
        page.goto("/daily")
        expect(page.locator("time")).to_have_attribute("datetime", str(day))

    def expect_figure(name, days):
        expect(page.locator(f"dt:text-is('{name}') + dd")).to_have_text(f"{days} day{'s' * (days != 1)}")

    for wins, (day, at) in enumerate(zip(days, times, strict=True), 1):
        visit(day, at)
        page.get_by_role("button", name="Play today").click()
        wait_until_live(page)
        assert play(bot_of(page, server), room_id(page), CLASSIC_WIN)["daily"] == str(day)
        visit(day, at)
        expect_figure("Streak", wins)

    visit(days[-1] + timedelta(1), LATE)
    expect_figure("Streak", 3)
    visit(days[-1] + timedelta(2), EARLY)
    expect_figure("Streak", 0)
    expect_figure("Best streak", 3)
