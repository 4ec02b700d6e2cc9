"""A player's stars on the trail, and their endgame run. Both follow from how their rooms ended."""

import msgspec

from games.rooms.models import Player, Result, Seat
from games.rooms.reading import history, practice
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
    """Only a room's first ending counts. Leaving before it is a miss, and so is a win after trying a fork."""
    run = EndgameRun()
    if player is None:
        return run
    # A position belongs to whoever opened it, and not to a friend who sits in.
    seats = Seat.ever_held_by(player).filter(number=0, room__listing__game="spilled").order_by("id")
    endings = Result.objects.filter(seat__in=seats).defer("summary").order_by("-seq")
    first_ending, practised = {ending.seat_id: ending for ending in endings}, practice.of(player)
    rows = seats.values_list("id", "room_id", "room__listing__summary", "room__listing__playing")
    for seat, room, summary, playing in rows:
        # Logging in mixes two players' rooms, so a position may be of a run that a later one replaced.
        if (number := msgspec.json.decode(summary).get("run")) not in (1, run.solved + 1):
            continue
        ending = first_ending.get(seat)
        if ending and practised.is_clean(ending):
            run = EndgameRun(number, max(run.best, number))
        elif ending:
            run = EndgameRun(0, run.best, missed=room, last=number - 1)
        elif playing:
            run = EndgameRun(number - 1, run.best, room=room)
    return run
