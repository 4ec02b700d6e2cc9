"""Everyone's first attempts at a daily."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.spilled.support import CLASSIC_WIN, play, play_first_moves
from tests.support.bot import ok, refusal
from toadstool_games.rooms import registry
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.system import pool
from toadstool_games.spilled.dealing import crowd, stock
from toadstool_games.spilled.models import AuthoredPuzzle, DailyFinish, DailyTally

DAILY = {"daily": True, "mode": "free"}
ROUTE = "spilled/daily/crowd"


@pytest.fixture(autouse=True)
def classic_daily(database, calendar):
    AuthoredPuzzle.objects.update(daily_on=calendar(0))


def lose(bot, sound_days=0):
    room = bot.create("spilled", DAILY)
    play(bot, room, CLASSIC_WIN[:sound_days])
    assert play_first_moves(bot, room)["status"] == "lost"
    return room


def win(bot):
    play(bot, room := bot.create("spilled", DAILY), CLASSIC_WIN)
    return room


def retry_and_win(bot, room):
    bot.play(room, {"type": "rewind", "turn": bot.state(room)["turn"], "day": 1})
    play(bot, room, CLASSIC_WIN)


def totals(reply):
    return tuple(sum(day[ending] for day in reply["days"]) for ending in ("clean", "helped", "lost"))


def test_it_is_shown_only_to_those_who_have_finished(guest, stranger, calendar):
    ann, playing, late, gone = guest(), guest(), guest(), guest()
    room = ann.create("spilled", DAILY)
    gone.join(room), gone.play(room, {"type": "leave"})
    play(ann, room, CLASSIC_WIN)
    late.join(room), playing.create("spilled", DAILY)
    for reader in (stranger, playing, late, gone):
        assert refusal(reader.get(ROUTE)) == (409, "not_finished")
    assert ok(ann.get(ROUTE))["players"] == 1
    calendar(1)
    assert refusal(ann.get(ROUTE)) == (409, "not_finished")


def test_it_agrees_with_each_post_mortem_and_counts_each_player_once(guest):
    ann, bob, cat, dan, eve, fay = (guest() for _ in range(6))
    lost = {ann: lose(ann), bob: lose(bob), cat: lose(cat, sound_days=3)}
    fatal = {
        bot: ok(bot.get(f"spilled/rooms/{room['id']}/postmortem"))["losing_day"] for bot, room in lost.items()
    }
    assert fatal[ann] < fatal[cat]
    ok(ann.get(ROUTE))
    retry_and_win(ann, lost[ann]), retry_and_win(cat, lost[cat]), win(bob), win(dan)

    hinted = eve.create("spilled", DAILY)
    eve.play(hinted, {"type": "hint", "turn": 0, "level": 1})
    play(eve, hinted, CLASSIC_WIN)
    ok(fay.get(f"spilled/rooms/{lost[bob]['id']}/postmortem"))
    win(fay)

    reply = ok(cat.get(ROUTE))
    assert (reply["players"], totals(reply), reply["counting"]) == (5, (1, 1, 3), False)
    assert {day["day"]: day["lost"] for day in reply["days"] if day["lost"]} == {fatal[ann]: 2, fatal[cat]: 1}
    assert [(slip["day"], slip["players"]) for slip in reply["slips"]] == [(fatal[ann], 2), (fatal[cat], 1)]
    assert reply["mine"] == {"ending": "lost", "day": fatal[cat], "move": reply["slips"][1]["move"]}
    assert ok(fay.get(ROUTE))["mine"] is None


@pytest.mark.parametrize("wiped", [(), (DailyFinish,), (DailyTally,), (DailyFinish, DailyTally)])
@pytest.mark.slow
def test_rebuilding_gives_the_same_figures(guest, wiped):
    ann, bob = guest(), guest()
    retry_and_win(ann, lose(ann)), win(bob), win(bob)
    before = ok(ann.get(ROUTE))
    for model in wiped:
        model.objects.all().delete()
    call_command("rebuild")
    assert not DailyFinish.objects.filter(pending=True).exists()
    assert ok(ann.get(ROUTE)) == before


def test_upkeep_does_the_counting_and_a_view_costs_the_same_however_many_have_played(guest, monkeypatch):
    monkeypatch.setattr(stock, "refill", lambda shelves: None)
    ann, queries = guest(), []
    lose(ann)
    for players in (1, 4):
        registry.game_named("spilled").background_work()
        with CaptureQueriesContext(connection) as captured:
            reply = crowd.seen_by(
                DailyFinish.objects.earliest("seat").seat.player, DailyTally.objects.get().date
            )
        assert reply.players == players
        queries.append(len(captured))
        win(guest()), win(guest()), win(guest())
    assert queries[0] == queries[1]


def test_a_busy_solver_delays_the_count_and_loses_nothing(guest, monkeypatch):
    def busy(*_, **__):
        raise Unavailable("busy", "Busy.")

    lose(ann := guest())
    with monkeypatch.context() as patched:
        patched.setattr(pool, "run", busy)
        reply = ok(ann.get(ROUTE))
        assert (reply["players"], reply["counting"]) == (0, True)
    assert totals(ok(ann.get(ROUTE))) == (0, 0, 1)
