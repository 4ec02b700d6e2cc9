"""A player's stars on the trail, and their endgame run. Both follow from how their rooms ended."""

import msgspec

from games.rooms.models import Player
from games.rooms.reading import history
from games.spilled.dealing import trail
from games.spilled.engine.display import stars
from games.spilled.engine.views import Summary
from games.spilled.wire import EndgameRun, Trail, TrailLesson


def trail_of(player: Player | None) -> Trail:
    best = history.summed(player, "spilled", _add_stars, dict[str, int]())
    lessons = [
        TrailLesson(row.slug, row.title, row.chapter, row.picture, best.get(row.slug, 0))
        for row in trail.on_show()
    ]
    return Trail(lessons, next((lesson.slug for lesson in lessons if not lesson.stars), None))


def lesson_in_play(player: Player, slug: str) -> str | None:
    games = history.in_play(player, "spilled")
    return next((game.room for game in games if game.summary.get("lesson") == slug), None)


def run_of(player: Player | None) -> EndgameRun:
    """Only a room's first ending counts. Leaving before it is a miss, and so is a win after trying a fork."""
    if player is None:
        return EndgameRun()
    ended = history.summed(player, "spilled", _add_to_run, (0, EndgameRun()), or_left=True)
    return _add_to_run(ended, history.in_play(player, "spilled"))[1]


def _add_stars(so_far: dict[str, int], attempts: list[history.Attempt]) -> dict[str, int]:
    best = dict(so_far)
    for attempt in attempts:
        if slug := attempt.summary.get("lesson"):
            game = msgspec.convert(attempt.summary, Summary)
            best[slug] = max(best.get(slug, 0), stars(game.status, game.result))
    return best


def _add_to_run(so_far: tuple[int, EndgameRun], attempts: list[history.Attempt]) -> tuple[int, EndgameRun]:
    """The run goes with the id of the last seat that counted towards it."""
    last_seat, run = so_far
    for attempt in attempts:
        # A position belongs to whoever opened it, and not to a friend who sits in.
        number = attempt.summary.get("run", 0) if attempt.seat == 0 else 0
        # Logging in mixes two players' rooms, so a position may be of a run that a later one replaced.
        if number not in (1, run.solved + 1) or attempt.retry or attempt.seat_id < last_seat:
            continue
        last_seat = attempt.seat_id
        if attempt.seq is None:
            run = EndgameRun(number - 1, run.best, room=attempt.room)
        elif attempt.clean:
            run = EndgameRun(number, max(run.best, number))
        else:
            run = EndgameRun(0, run.best, missed=attempt.room, last=number - 1)
    return last_seat, run
