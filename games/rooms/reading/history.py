"""A player's past games, read from their results. Who is seated now matters only while a game is in play."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, QuerySet
from msgspec import Struct
from msgspec.json import decode
from msgspec.structs import replace

from games.kernel.shapes import JsonObject
from games.rooms import wire
from games.rooms.models import Player, Result, Room, Seat
from games.rooms.reading import practice
from games.rooms.system import clock


class Attempt(Struct, frozen=True):
    seat_id: int  # rises with each seat that is taken
    room: str
    summary: JsonObject  # `Game.summary`, when it ended or as it stands
    seq: int | None = None  # the event that ended it
    clean: bool = False  # won at the player's first sight of the deal, with no help in any room


def finished(player: Player, game_name: str) -> list[Attempt]:
    """Each attempt that ended while the player was seated, oldest first. A retry is another attempt."""
    results = _results_of(player).filter(room__game=game_name).exclude(status=Result.LEFT)
    practised = practice.of(player)
    # Logging in can leave a player with two seats at one ending.
    once_each = {(result.room_id, result.seq): result for result in results.order_by("at", "seq")}
    return [
        Attempt(each.seat_id, each.room_id, decode(each.summary), each.seq, practised.is_clean(each))
        for each in once_each.values()
    ]


def latest(player: Player, game_name: str, *, or_left: bool = False) -> list[Attempt]:
    """Their latest attempt in each room, oldest room first: the one that they are playing, or else the last
    that they finished. `or_left` counts one that they have left and may go back to."""
    seats = player.seats.filter(room__listing__game=game_name, room__listing__playing=True)
    seats = seats.filter(Room.not_stopped(clock.now(), "room__"))
    seats = seats.exclude(present=False, shut_out=True) if or_left else seats.filter(present=True)
    rows = seats.values_list("id", "room_id", "room__listing__summary")
    in_play = [Attempt(seat_id, room_id, decode(summary)) for seat_id, room_id, summary in rows]
    by_room = {attempt.room: attempt for attempt in (*finished(player, game_name), *in_play)}
    return sorted(by_room.values(), key=lambda attempt: attempt.seat_id)


def summaries(player: Player, game_name: str) -> list[JsonObject]:
    """The summary of each of the `latest` attempts, with the id under `room`."""
    return [{"room": attempt.room, **attempt.summary} for attempt in latest(player, game_name)]


def endings(seat_ids: Collection[int]) -> dict[int, list[Result]]:
    """For each of these seats that has seen an attempt to its end, those results, oldest first."""
    results = Result.objects.filter(seat__in=seat_ids).exclude(status=Result.LEFT)
    by_seat: dict[int, list[Result]] = {}
    for result in results.select_related("seat__player").order_by("seq"):
        by_seat.setdefault(result.seat_id, []).append(result)
    return by_seat


def last_results(player: Player) -> QuerySet[Result]:
    """How each room last ended for the player, or when they last left it."""
    mine = _results_of(player)
    return mine.exclude(Exists(mine.filter(room=OuterRef("room"), id__gt=OuterRef("id"))))


def final_results(player: Player) -> QuerySet[Result]:
    """Their results in rooms where nobody has played since."""
    later = Result.objects.filter(room=OuterRef("room"), seq__gt=OuterRef("seq"))
    ended = _results_of(player).filter(room__listing__playing=False)
    return ended.exclude(status=Result.LEFT).exclude(Exists(later))


def standing(player: Player, room: Room) -> wire.Standing:
    practised = practice.of(player, [room.id])
    if result := final_results(player).filter(room=room).first():
        return wire.Standing(result.status, practised.covers(result), practised.is_clean(result))
    return wire.Standing(None, room.id in practised.since, clean=False)


def personalised(listings: list[wire.Listing], player: Player) -> list[wire.Listing]:
    """Adds what each of the player's own games is to them."""
    rooms = [listing.id for listing in listings]
    practised = practice.of(player, rooms)
    last = {result.room_id: result for result in last_results(player).filter(room__in=rooms)}
    final = set(final_results(player).filter(room__in=rooms).values_list("room", flat=True))
    seated = set(player.seats.filter(room__in=rooms, present=True).values_list("room", flat=True))
    shut = {room.id for room in Room.objects.filter(id__in=set(rooms) - seated) if room.restricted}
    return [
        replace(
            each,
            practice=each.id in practised.since
            if each.status == "playing"
            else practised.covers(last[each.id]),
            opens="room" if each.id not in shut else "replay" if each.id in final else None,
        )
        for each in listings
    ]


def _results_of(player: Player) -> QuerySet[Result]:
    return Result.objects.filter(seat__in=Seat.ever_held_by(player))
