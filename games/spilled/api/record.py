"""A player's results, worked out from how each of their attempts ended."""

from collections.abc import Iterable
from datetime import date, timedelta

import msgspec
from msgspec.structs import replace

from games.rooms.models import Player
from games.rooms.reading import history
from games.spilled.engine.views import Summary
from games.spilled.puzzles.grading import BANDS
from games.spilled.wire import DailyGame, Streak, Tally

_DAY = timedelta(days=1)

# Oldest first. In each, `result.clean` is the player's own, which the log of one room cannot tell.
Games = dict[str, Summary]


def games_of(player: Player | None) -> Games:
    """By room: the latest attempt of each, including any in play that they have left and may go back to."""
    attempts = history.latest(player, "spilled", or_left=True) if player else []
    return _counted({attempt.room: attempt for attempt in attempts})


def attempts_of(player: Player | None) -> Games:
    """Every finished attempt, so that a retry does not erase the loss before it."""
    attempts = history.finished(player, "spilled") if player else []
    return _counted({f"{attempt.room}#{attempt.seq}": attempt for attempt in attempts})


def _counted(attempts: dict[str, history.Attempt]) -> Games:
    """Forks, the tutorial, lessons, runs, play-tests and games that were closed early do not count."""
    games = {}
    for key, attempt in attempts.items():
        game = msgspec.convert(attempt.summary, Summary)
        if game.status == "won":
            game = replace(game, result=replace(game.result, clean=attempt.clean))
        taught = game.tutorial or game.lesson or game.run
        if not (game.result.forked or taught or game.playtest or game.status == "closed"):
            games[key] = game
    return games


def tallies(games: Games) -> list[Tally]:
    results = []
    for difficulty in BANDS:
        over = [game for game in games.values() if game.difficulty == difficulty and game.status != "playing"]
        wins = [game for game in over if game.status == "won"]
        results.append(Tally(difficulty, len(over), len(wins), sum(game.result.clean for game in wins)))
    return results


def daily_game(games: Games, day: date) -> DailyGame | None:
    attempts = [DailyGame(room, game) for room, game in games.items() if game.daily == day]
    wins = [attempt for attempt in attempts if attempt.summary.status == "won"]
    return next(iter(wins or attempts), None)


def streak(games: Games, today: date) -> Streak:
    return runs((game.daily for game in games.values() if game.daily and game.status == "won"), today)


def runs(days_won: Iterable[date], today: date) -> Streak:
    run_to: dict[date, int] = {}
    for day in sorted(set(days_won)):
        run_to[day] = run_to.get(day - _DAY, 0) + 1
    return Streak(run_to.get(today) or run_to.get(today - _DAY, 0), max(run_to.values(), default=0))
