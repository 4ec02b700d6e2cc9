"""A player's results, worked out from how each of their attempts ended."""

from collections.abc import Collection, Iterable
from datetime import date, timedelta

import msgspec
from msgspec.structs import replace

from toadstool.server import results
from toadstool.server.models import Player
from toadstool.server.results import Attempt
from toadstool_games.spilled.engine.views import Summary
from toadstool_games.spilled.models import Daily
from toadstool_games.spilled.puzzles.grading import BANDS
from toadstool_games.spilled.wire import DailyGame, DayPlayed, Record, Streak, Tally

_DAY = timedelta(days=1)

# Summaries by room, oldest first. `result.clean` also reflects help that the player took in other rooms.
Games = dict[str, Summary]
_Dailies = dict[str, tuple[int, Summary | None]]  # by room: the seat's id, and the game if it counts


class _Totals(msgspec.Struct, frozen=True):
    results: list[Tally]
    days_won: frozenset[date]


def dailies_of(player: Player | None) -> Games:
    """By room: the latest attempt at each daily, including any that they have left and may go back to."""
    if player is None:
        return {}
    ended = results.fold(player, "spilled", _add_dailies, _Dailies())
    latest = _add_dailies(ended, results.in_play(player, "spilled", or_left=True))
    return {room: game for room, (_, game) in sorted(latest.items(), key=lambda each: each[1][0]) if game}


def record_of(player: Player | None, today: date) -> Record:
    """Counts every finished attempt, so that a retry does not erase the loss before it."""
    totals = results.fold(player, "spilled", _add_up, _Totals(tallies({}), frozenset()))
    return Record(totals.results, runs(totals.days_won, today, _excused()))


def _add_dailies(so_far: _Dailies, attempts: list[Attempt]) -> _Dailies:
    latest = {each.room: each for each in map(_as_later_try, attempts) if each.summary["daily"]}
    games = _counted(latest)
    return so_far | {room: (attempt.seat_id, games.get(room)) for room, attempt in latest.items()}


def _add_up(so_far: _Totals, attempts: list[Attempt]) -> _Totals:
    games = _counted({f"{each.room}#{each.seq}": _as_later_try(each) for each in attempts})
    sums = [
        Tally(old.difficulty, old.played + new.played, old.won + new.won, old.clean + new.clean)
        for old, new in zip(so_far.results, tallies(games), strict=True)
    ]
    return _Totals(sums, so_far.days_won.union(_days_won(games)))


def _as_later_try(attempt: Attempt) -> Attempt:
    """A fork's log names no daily. But to a player who had that daily already, winning a fork of it is the
    same as winning after a rewind, so such an attempt is given the daily's date."""
    if not attempt.summary["result"]["forked"] or attempt.summary["status"] != "won":
        return attempt
    for game in (msgspec.convert(summary, Summary) for summary in results.earlier_rooms(attempt)):
        if game.daily:
            return replace(attempt, summary=attempt.summary | {"daily": game.daily, "archive": game.archive})
    return attempt


def _counted(attempts: dict[str, Attempt]) -> Games:
    """The tutorial, lessons, runs, play-tests and games that were closed early do not count. Nor do forks,
    except as a later try at a daily."""
    games = {}
    for key, attempt in attempts.items():
        game = msgspec.convert(attempt.summary, Summary)
        if game.status == "won":
            game = replace(game, result=replace(game.result, clean=attempt.clean))
        taught = game.tutorial or game.lesson or game.run
        stray_fork = game.result.forked and not game.daily
        if not (stray_fork or taught or game.playtest or game.status == "closed"):
            games[key] = game
    return games


def tallies(games: Games) -> list[Tally]:
    counts = []
    for difficulty in BANDS:
        graded = [game for game in games.values() if game.difficulty == difficulty and not game.result.forked]
        over = [game for game in graded if game.status != "playing"]
        wins = [game for game in over if game.status == "won"]
        counts.append(Tally(difficulty, len(over), len(wins), sum(game.result.clean for game in wins)))
    return counts


def games_on(games: Games, day: date) -> list[DailyGame]:
    """The player's games of that date, with the one that counts first."""
    attempts = [DailyGame(room, game) for room, game in games.items() if game.daily == day]
    return sorted(attempts, key=lambda attempt: _precedence(attempt.summary))


def daily_game(games: Games, day: date) -> DailyGame | None:
    return next(iter(games_on(games, day)), None)


def days_played(games: Games) -> list[DayPlayed]:
    best: dict[date, Summary] = {}
    for game in sorted(games.values(), key=_precedence):
        if game.daily:
            best.setdefault(game.daily, game)
    return [DayPlayed(day, game.status, game.archive) for day, game in sorted(best.items())]


def _precedence(game: Summary) -> tuple[bool, bool, bool]:
    """Sorts a date's games: wins first, and then those that were begun on the day."""
    return game.status != "won", game.archive, game.result.forked


def streak(games: Games, today: date) -> Streak:
    return runs(_days_won(games), today, _excused())


def _days_won(games: Games) -> Iterable[date]:
    return (game.daily for game in games.values() if game.daily and game.status == "won" and not game.archive)


def _excused() -> set[date]:
    """Dates that may be missed without ending a streak. When the daily moved from UTC to each player's own
    date, a morning player in Sydney skipped one."""
    return {day + _DAY for day in Daily.objects.filter(last_in_utc=True).values_list("date", flat=True)}


def runs(days_won: Iterable[date], today: date, excused: Collection[date] = ()) -> Streak:
    """One `excused` date can be missed without ending a run, but adds nothing to it."""
    run_to: dict[date, int] = {}

    def before(day: date) -> int:
        eve = day - _DAY
        return run_to.get(eve, run_to.get(eve - _DAY, 0) if eve in excused else 0)

    for day in sorted(set(days_won)):
        run_to[day] = before(day) + 1
    # A player who has travelled west may already have won tomorrow's daily.
    alive = [before(today), *(run for day, run in run_to.items() if day >= today)]
    return Streak(max(alive), max(run_to.values(), default=0))
