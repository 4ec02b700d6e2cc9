"""Which of a player's rooms are practice. Only their first sight of a deal is not, and only until they
fork it, play it in another room or are shown its solution."""

from collections.abc import Collection

from django.db.models import OuterRef, Subquery
from msgspec import Struct

from games.kernel import log
from games.rooms.models import Event, Player, Result, Seat, Sight

# These show nothing of a deal that its first room had not.
_SEATING = ("create", "join", "leave", "remove")


class Practice(Struct, frozen=True):
    since: dict[str, int]  # by room, in milliseconds since 1970

    def covers(self, result: Result) -> bool:
        """What a player learns after an ending takes nothing from it."""
        return self.since.get(result.room_id, result.at) < result.at

    def is_clean(self, result: Result) -> bool:
        return result.status == "won" and not result.helped and not self.covers(result)


def of(player: Player, room_ids: Collection[str] | None = None) -> Practice:
    """With `room_ids`, only the deals of those rooms are looked at."""
    mine, studies = Sight.objects.filter(seat__in=Seat.ever_held_by(player)), player.studies.all()
    if room_ids is not None:
        deals = Sight.objects.filter(seat__room__in=room_ids).values("deal")
        mine, studies = mine.filter(deal__in=deals), studies.filter(deal__in=deals)
    first_move = Event.objects.filter(room=OuterRef("seat__room")).exclude(type__in=_SEATING).order_by("seq")
    sights = mine.annotate(first_move=Subquery(first_move.values("line")[:1])).order_by("at", "seat_id")

    first_rooms: dict[str, str] = {}
    learnt = dict(studies.values_list("deal", "at"))
    since = {}
    for room, deal, forked, at, line in sights.values_list(
        "seat__room", "deal", "forked", "at", "first_move"
    ):
        if first_rooms.setdefault(deal, room) == room and not forked:
            continue
        since[room] = 0
        if forked or line:
            begun = at if forked else max(at, log.to_milliseconds(log.from_line(line).at))
            learnt[deal] = min(begun, learnt.get(deal, begun))
    return Practice({room: learnt[deal] for deal, room in first_rooms.items() if deal in learnt} | since)
