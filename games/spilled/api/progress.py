"""A player's stars on the trail, and their endgame run. Both follow from how their rooms ended."""

import msgspec

from games.rooms.models import Player, Result, Seat
from games.rooms.reading import history
from games.spilled.dealing import trail
from games.spilled.engine.display import stars
from games.spilled.engine.views import Summary
from games.spilled.wire import EndgameRun, Trail, TrailLesson


def trail_of(player: Player | None) -> Trail:
    best: dict[str, int] = {}
    for attempt in history.finished(player, "spilled") if player else []:
        if slug := attempt.summary.get("lesson"):
            game = msgspec.convert(attempt.summary, Summary)
            best[slug] = max(best.get(slug, 0), stars(game.status, game.result))
    lessons = [
        TrailLesson(row.slug, row.title, row.chapter, row.picture, best.get(row.slug, 0))
        for row in trail.on_show()
    ]
    return Trail(lessons, next((lesson.slug for lesson in lessons if not lesson.stars), None))


def lesson_in_play(player: Player, slug: str) -> str | None:
    games = history.summaries(player, "spilled")
    return next((g["room"] for g in games if g.get("lesson") == slug and g["status"] == "playing"), None)


def run_of(player: Player | None) -> EndgameRun:
    """Only a room's first ending counts, and leaving before it is a miss."""
    run = EndgameRun()
    if player is None:
        return run
    seats = Seat.ever_held_by(player).filter(room__listing__game="spilled").order_by("id")
    endings = Result.objects.filter(seat__in=seats).order_by("-seq")
    first_ending = dict(endings.values_list("seat_id", "status"))
    in_play = set(seats.filter(room__listing__playing=True).values_list("room_id", flat=True))
    for seat, room, summary in seats.values_list("id", "room_id", "room__listing__summary"):
        # Any other number is that of a friend's run, which the player sat in on.
        if (number := msgspec.json.decode(summary).get("run")) not in (1, run.solved + 1):
            continue
        if first_ending.get(seat) == "won":
            run = EndgameRun(number, max(run.best, number))
        elif seat in first_ending:
            run = EndgameRun(0, run.best, missed=room, last=number - 1)
        elif room in in_play:
            run = EndgameRun(number - 1, run.best, room=room)
    return run
