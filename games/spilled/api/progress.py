"""A player's stars on the trail, and their endgame run. Both follow from how their rooms ended."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from toadstool.server import results
from toadstool.server.models import Player
from toadstool.server.results import Attempt
from toadstool_games.spilled.dealing import trail
from toadstool_games.spilled.engine.display import stars
from toadstool_games.spilled.engine.views import Summary
from toadstool_games.spilled.wire import EndgameRun, Trail, TrailLesson


class _Miss(NamedTuple):
    seat_id: int  # first, so that the greater of two misses is the one that was dealt later
    room: str
    solved: int


class _Runs(msgspec.Struct, frozen=True):
    """A player may have several runs at once, since logging in brings a guest's run to the account."""

    alive: tuple[int, ...] = ()  # the wins of each run that has had no miss
    best: int = 0
    miss: _Miss | None = None  # the latest


def trail_of(player: Player | None) -> Trail:
    best = results.fold(player, "spilled", _add_stars, dict[str, int]())
    lessons = [
        TrailLesson(row.slug, row.title, row.chapter, row.picture, best.get(row.slug, 0))
        for row in trail.on_show()
    ]
    return Trail(lessons, next((lesson.slug for lesson in lessons if not lesson.stars), None))


def lesson_rooms(player: Player, slug: str) -> list[str]:
    """Their games of this lesson that are still in play."""
    return [game.room for game in results.in_play(player, "spilled") if game.summary.get("lesson") == slug]


def run_of(player: Player | None) -> EndgameRun:
    """Their longest run that is still alive. Only a room's first ending counts, and leaving the room or
    forking it before then is a miss."""
    if player is None:
        return EndgameRun()
    runs = results.fold(player, "spilled", _add_to_runs, _Runs(), or_left=True)
    in_play = [attempt for attempt in results.in_play(player, "spilled") if _position(attempt, runs)]
    forked = results.practice_rooms(player, [attempt.room for attempt in in_play])
    runs = _add_to_runs(runs, [attempt for attempt in in_play if attempt.room in forked])
    rooms = {attempt.summary["run"] - 1: attempt.room for attempt in in_play if attempt.room not in forked}

    if runs.alive or 0 in rooms:
        solved = max(runs.alive, default=0)
        return EndgameRun(solved, runs.best, room=rooms.get(solved))
    if runs.miss:
        return EndgameRun(0, runs.best, missed=runs.miss.room, last=runs.miss.solved)
    return EndgameRun()


def _add_stars(so_far: dict[str, int], attempts: list[Attempt]) -> dict[str, int]:
    best = dict(so_far)
    for attempt in attempts:
        if slug := attempt.summary.get("lesson"):
            game = msgspec.convert(attempt.summary, Summary)
            best[slug] = max(best.get(slug, 0), stars(game.status, game.result))
    return best


def _add_to_runs(runs: _Runs, attempts: list[Attempt]) -> _Runs:
    for attempt in attempts:
        if number := _position(attempt, runs):
            runs = _after(runs, attempt, number)
    return runs


def _position(attempt: Attempt, runs: _Runs) -> int | None:
    """The attempt's number in one of these runs, or 1 if it begins another. None if it counts in no run."""
    # A position belongs to whoever opened it, and not to a friend who sits in.
    number: int | None = attempt.summary.get("run") if attempt.seat == 0 and not attempt.retry else None
    return number if number and (number == 1 or number - 1 in runs.alive) else None


def _after(runs: _Runs, attempt: Attempt, number: int) -> _Runs:
    others = list(runs.alive)
    if number > 1:
        others.remove(number - 1)
    if attempt.clean:
        return replace(runs, alive=(*others, number), best=max(runs.best, number))
    miss = _Miss(attempt.seat_id, attempt.room, number - 1)
    return replace(runs, alive=tuple(others), miss=max(miss, runs.miss or miss))
