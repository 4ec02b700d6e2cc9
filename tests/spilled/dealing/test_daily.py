from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, time, timedelta, timezone
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from limits import parse

from tests.spilled.support import CLASSIC, CLASSIC_WIN, attempt, dealt, errors, lobby, play, saved
from tests.support.bot import ok, refusal
from toadstool_games.rooms.models import Room
from toadstool_games.rooms.system import limits
from toadstool_games.spilled.api import record
from toadstool_games.spilled.content import shipped
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import daily, dates
from toadstool_games.spilled.models import AuthoredPuzzle, Critter, Daily
from toadstool_games.spilled.wire import Streak

DAILY = {"daily": True}


def schedule_classic(author, day):
    return author.edit(AuthoredPuzzle.objects.get(slug="classic"), daily_on=day)


def test_it_is_the_same_for_everyone_all_day_and_then_changes(guest, calendar):
    ann, bob = guest("Ann"), guest("Bob")
    first = ann.create("spilled", DAILY)
    Critter.objects.update(time=6)
    second = bob.create("spilled", {**DAILY, "mode": "vote"})
    assert dealt(ann, first) == dealt(bob, second)
    assert second["state"]["mode"] == "vote"

    tomorrow = calendar(1)
    third = ann.create("spilled", DAILY)
    assert third["state"]["daily"] == tomorrow.isoformat()
    assert dealt(ann, third)["puzzle"] != dealt(ann, first)["puzzle"]


def test_it_has_no_public_seed_and_is_not_from_the_shipped_stock(guest, calendar):
    assert guest().create("spilled", DAILY)["state"]["seed"] is None
    assert daily.setup_for(calendar(0)).deal.puzzle not in [row.puzzle for row in shipped.starter().stock]


def test_it_climbs_the_ladder_from_monday_to_sunday(guest, calendar):
    ann, week = guest(), [f"2024-01-0{day}" for day in range(1, 8)]
    promised = [ok(ann.get(f"spilled/daily?date={day}")) for day in week]
    assert [day["level"] for day in promised] == [1, 2, 3, 4, 5, 6, 7]
    assert (promised[0]["difficulty"], promised[-1]["difficulty"]) == ("easy", "expert")

    room = ann.create("spilled", {"daily": week[1]})
    assert (room["state"]["level"], room["state"]["difficulty"]) == (2, "easy")
    assert "the grade" in ok(ann.get(f"rooms/{room['id']}/audit"))["solved"]

    levels = [shelf.level for shelf in daily.shelves_of(Catalog.load(drafts=False))]
    assert (levels[0], sorted(levels)) == (calendar(0).isoweekday(), [1, 2, 3, 4, 5, 6, 7])


def test_a_crowd_that_arrives_at_once_shares_one_puzzle(database):
    def arrive(_):
        try:
            return daily.setup_for(date(2030, 1, 1))
        finally:
            connection.close()

    with ThreadPoolExecutor(20) as threads:
        assert len(set(threads.map(arrive, range(20)))) == 1


def test_true_means_the_date_in_utc():
    midnight = datetime(2030, 3, 1, tzinfo=UTC)
    assert dates.date_of(midnight - timedelta(microseconds=1)) == date(2030, 2, 28)
    assert dates.date_of(midnight.astimezone(timezone(timedelta(hours=-8)))) == date(2030, 3, 1)
    assert dates.end_of(date(2030, 2, 28)) == midnight


def test_its_games_and_forks_stay_out_of_the_lobby_until_it_has_ended_everywhere(author, guest, calendar):
    saved(schedule_classic(author, calendar(0)))
    ann = guest()
    room = ann.create("spilled", DAILY)
    fork = ok(ann.post(f"rooms/{room['id']}/forks", {"at": 0}))
    grandchild = ok(ann.post(f"rooms/{fork['id']}/forks", {"at": 0}))
    copy = ann.create("spilled", {"puzzle": CLASSIC})
    ordinary = ann.create("spilled")
    assert lobby(ann) == {ordinary["id"]}
    for hidden in (room, fork, grandchild, copy):
        assert Room.objects.get(id=hidden["id"]).listed_from == datetime.combine(calendar(1), time(12), UTC)


def test_a_scheduled_puzzle_is_hidden_until_its_day_is_over(author, guest, calendar):
    day, ann = calendar(2), guest()
    calendar(0)
    saved(schedule_classic(author, day))
    for days, hour in [(0, 12), (3, 11), (2, 12)]:
        calendar(days, hour)
        assert ok(ann.get("spilled/puzzles"))["puzzles"] == []
        assert refusal(attempt(ann, {"authored": "classic"})) == (400, "unknown_puzzle")
    assert dealt(ann, ann.create("spilled", DAILY))["puzzle"] == CLASSIC
    calendar(3)
    assert attempt(ann, {"authored": "classic"}).is_success


def test_a_schedule_that_could_not_be_kept_is_refused(author, guest, calendar):
    yesterday, tomorrow, today = calendar(-1), calendar(1), calendar(0)
    guest().create("spilled", DAILY)
    assert "has passed" in errors(schedule_classic(author, yesterday))["daily_on"]
    assert "already been played" in errors(schedule_classic(author, today))["daily_on"]
    assert "Only a published" in errors(author.add_puzzle("Two", CLASSIC, daily_on=tomorrow))["daily_on"]
    saved(schedule_classic(author, tomorrow))
    clash = author.add_puzzle("Two", CLASSIC, daily_on=tomorrow, published="on")
    assert "Another puzzle" in errors(clash)["daily_on"]


def test_a_date_that_the_east_has_played_cannot_be_scheduled(author, guest, calendar):
    tomorrow, _ = calendar(1), calendar(0)
    guest().create("spilled", {"daily": str(tomorrow)})
    assert "already been played" in errors(schedule_classic(author, tomorrow))["daily_on"]


def test_a_date_is_playable_once_it_has_begun_in_the_furthest_east(guest, calendar):
    ann, tomorrow = guest(), str(calendar(1))
    calendar(0, hour=9)
    for reply in (
        attempt(ann, {"daily": tomorrow}),
        ann.get(f"spilled/daily?date={tomorrow}"),
        ann.post("spilled/daily", {"date": tomorrow}),
    ):
        assert refusal(reply) == (400, "not_yet")
    assert not Daily.objects.exists()

    calendar(0, hour=10)
    early = ann.create("spilled", {"daily": tomorrow})
    assert ok(ann.get(f"spilled/daily?date={tomorrow}"))["mine"]["room"] == early["id"]
    assert ok(ann.get("spilled/daily"))["mine"] is None
    calendar(1)
    assert dealt(ann, ann.create("spilled", DAILY)) == dealt(ann, early)


@pytest.mark.parametrize(
    ("date", "code"),
    [
        ("2019-12-31", "before_archive"),
        ("0001-01-01", "before_archive"),
        ("9999-12-31", "not_yet"),
        ("2024-02-30", None),
        ("x", None),
    ],
)
def test_a_date_out_of_range_is_refused(guest, date, code):
    ann = guest()
    assert refusal(attempt(ann, {"daily": date})) == (400, code or "bad_options")
    for route in ("daily", "daily/crowd", "record"):
        assert refusal(ann.get(f"spilled/{route}?date={date}")) == (400, code or "bad_query")


@pytest.mark.parametrize(
    ("hour", "asked", "counts"), [(11, False, True), (11, True, False), (12, False, False)]
)
def test_yesterday_counts_only_for_those_whose_today_it_is(guest, calendar, hour, asked, counts):
    ann, yesterday = guest(), str(calendar(-1))
    AuthoredPuzzle.objects.update(daily_on=yesterday)
    calendar(0, hour)
    room = ok(ann.post("spilled/daily", {"date": yesterday, "archive": asked}))
    assert play(ann, room, CLASSIC_WIN)["daily"] == yesterday

    assert ok(ann.get("spilled/record"))["streak"] == {"current": counts, "best": counts}
    assert ok(ann.get("spilled/daily/archive"))["played"] == [
        {"date": yesterday, "status": "won", "archive": not counts}
    ]
    described = ok(ann.get(f"spilled/daily?date={yesterday}"))
    assert (described["mine"]["room"], described["over"]) == (room["id"], hour == 12)


def test_a_streak_goes_by_the_readers_own_date(guest, calendar):
    ann, monday = guest(), calendar(0)
    AuthoredPuzzle.objects.update(daily_on=monday)
    play(ann, ann.create("spilled", DAILY), CLASSIC_WIN)
    calendar(2, hour=2)  # the evening before, in Los Angeles
    for route in ("daily", "record"):
        assert ok(ann.get(f"spilled/{route}?date={monday + dates.DAY}"))["streak"]["current"] == 1
        assert ok(ann.get(f"spilled/{route}"))["streak"]["current"] == 0


@pytest.mark.parametrize(("upgraded", "streak"), [(True, 2), (False, 1)])
def test_a_streak_survives_the_date_that_the_east_skipped_on_leaving_utc(guest, calendar, upgraded, streak):
    ann = guest()
    for days in (0, 2):
        AuthoredPuzzle.objects.update(daily_on=calendar(days))
        assert ok(ann.get("spilled/daily"))["streak"]["current"] == (days > 0 and upgraded)
        play(ann, ann.create("spilled", DAILY), CLASSIC_WIN)
        if upgraded and not days:
            import_module("toadstool_games.spilled.migrations.0004_levels").mark_the_last_dailies_in_utc(
                apps, None
            )
    assert ok(ann.get("spilled/record"))["streak"] == {"current": streak, "best": streak}
    calendar(4)
    assert ok(ann.get("spilled/record"))["streak"]["current"] == 0


def test_only_dealing_an_old_day_is_rationed(guest, settings, monkeypatch):
    ann = guest()
    settings.RATE_LIMITS = True
    monkeypatch.setitem(limits.RATES, daily.OLD_DAYS.name, (parse("1 per hour"), "days"))
    ok(ann.get("spilled/daily?date=2024-01-08"))
    for _ in range(2):
        ok(attempt(ann, {"daily": "2024-01-01"}))
    assert refusal(attempt(ann, {"daily": "2024-01-08"})) == (429, "rate_limited")
    ok(attempt(ann, DAILY))


def test_today_gives_my_game_and_my_streak(guest, stranger, calendar):
    ann = guest()
    for days in (0, 1):
        today = calendar(days)
        AuthoredPuzzle.objects.update(daily_on=today)
        assert ok(ann.get("spilled/daily"))["mine"] is None
        abandoned = ann.create("spilled", DAILY)
        assert ok(ann.get("spilled/daily"))["mine"]["room"] == abandoned["id"]
        won = ann.create("spilled", DAILY)
        play(ann, won, CLASSIC_WIN)

    reply = ok(ann.get("spilled/daily"))
    assert (reply["date"], reply["changes_at"]) == (str(today), f"{today + timedelta(1)}T00:00:00Z")
    assert (reply["mine"]["room"], reply["streak"]) == (won["id"], {"current": 2, "best": 2})
    assert ok(stranger.get("spilled/daily"))["mine"] is None


@pytest.mark.parametrize(
    ("days_won", "current", "best"),
    [
        ([], 0, 0),
        ([10], 1, 1),
        ([8, 9], 2, 2),
        ([7, 8], 0, 2),
        ([1, 2, 3, 9, 10, 10], 2, 3),
        ([9, 10, 11], 3, 3),
    ],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_won, current, best):
    assert record.runs([date(2030, 1, day) for day in days_won], date(2030, 1, 10)) == Streak(current, best)
