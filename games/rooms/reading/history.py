"""A player's past games, read from their results. Who is seated now matters only while a game is in play."""

from collections.abc import Callable, Collection, Hashable
from typing import Any, NamedTuple, TypeVar

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from msgspec import Struct
from msgspec.json import decode
from msgspec.structs import replace

from toadstool.kernel.shapes import JsonObject
from toadstool_games.rooms import wire
from toadstool_games.rooms.models import Member, Player, Result, Room, Seat
from toadstool_games.rooms.reading import membership, practice
from toadstool_games.rooms.system import clock
from toadstool_games.rooms.system.cache import LruCache

T = TypeVar("T")

# A player's newest results are never summed ahead, since an older one may still be on its way to its commit.
READ_AFRESH = 10
MAX_SUMS = 5000
ROOMS_AT_ONCE = 500


class Attempt(Struct, frozen=True):
    """One player's try at one room's game."""

    seat_id: int  # rises with each seat that is taken
    room: str
    summary: JsonObject  # `Listings.summary`, when it ended or as it stands
    seq: int | None = None  # the event that ended it
    clean: bool = False  # won at the player's first sight of the deal, with no help in any room
    seat: int = 0  # its number in the room
    retry: bool = False  # their seat had come to a result before
    status: str = "playing"  # or how it ended, such as "won", "lost" or "left"


class _Sum(NamedTuple):
    past: str  # the value of `Player.past` when this sum was made
    until: int  # it holds every result before this time
    value: Any


_sums: LruCache[Hashable, _Sum] = LruCache(MAX_SUMS)


def fold(
    player: Player | None,
    game_name: str,
    add: Callable[[T, list[Attempt]], T],
    start: T,
    *,
    or_left: bool = False,
) -> T:
    """`add(start, attempts)`, for the attempts that ended while the player was seated, oldest first. A retry
    is another attempt, and `or_left` includes the games that they left.

    Each process keeps its sum of the older attempts, so the cost does not grow with their number. `add` must
    therefore be a top-level function that changes neither of its arguments."""
    if player is None:
        return start
    key = player.id, game_name, add, or_left
    kept = _sums.get(key)
    if kept is None or kept.past != player.past:
        kept = _Sum(player.past, 0, start)
    results = _results(player, kept.until)
    attempts = _attempts(player, game_name, results, or_left)
    if len(results) > READ_AFRESH and (until := results[-READ_AFRESH].at) > kept.until:
        kept = _Sum(player.past, until, add(kept.value, [each for at, each in attempts if at < until]))
        _sums.put(key, kept)
    return add(kept.value, [each for at, each in attempts if at >= kept.until])


def in_play(player: Player, game_name: str, *, or_left: bool = False) -> list[Attempt]:
    """The player's games that are not over, oldest first. `or_left` adds those that they may go back to."""
    seats = seats_in_play(player).filter(room__listing__game=game_name).order_by("id")
    welcome = player.team_places.filter(team=OuterRef("room__team")).exclude(status=Member.Status.REMOVED)
    may_return = Q(room__team=None) | Q(Exists(welcome))
    seats = seats.filter(Q(present=True) | may_return) if or_left else seats.filter(present=True)
    retry = Exists(Result.objects.filter(seat=OuterRef("id")))
    rows = seats.values_list("id", "room_id", "room__listing__summary", "number", retry)
    return [
        Attempt(seat_id, room, decode(summary), seat=number, retry=retry)
        for seat_id, room, summary, number, retry in rows
    ]


def seats_in_play(player: Player) -> QuerySet[Seat]:
    # `playing=True` would compile to a bare column, which SQLite cannot match to the index.
    return player.seats.filter(Room.not_stopped(clock.now(), "room__"), playing__in=[True])


def endings(seat_ids: Collection[int]) -> dict[int, list[Result]]:
    """For each of these seats that has seen an attempt to its end, those results, oldest first."""
    results = Result.objects.filter(seat__in=seat_ids).exclude(status=Result.LEFT)
    by_seat: dict[int, list[Result]] = {}
    for result in results.select_related("seat__player").order_by("seq"):
        by_seat.setdefault(result.seat_id, []).append(result)
    return by_seat


def last_results(player: Player) -> QuerySet[Result]:
    """How each room last ended for the player, or when they last left it."""
    mine = player.results.all()
    return mine.exclude(Exists(mine.filter(room=OuterRef("room"), id__gt=OuterRef("id"))))


def final_results(player: Player) -> QuerySet[Result]:
    """Their results in rooms where nobody has played since."""
    later = Result.objects.filter(room=OuterRef("room"), seq__gt=OuterRef("seq"))
    ended = player.results.filter(room__listing__playing=False)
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
    seated = set(membership.held_seats().filter(player=player, room__in=rooms).values_list("room", flat=True))
    shut = {room.id for room in Room.objects.filter(id__in=set(rooms) - seated) if room.restricted}
    return [
        replace(
            each,
            status=last[each.id].status if each.status == "finished" else each.status,
            practice=each.id in practised.since
            if each.status == "playing"
            else practised.covers(last[each.id]),
            opens="room" if each.id not in shut else "replay" if each.id in final else None,
        )
        for each in listings
    ]


def _results(player: Player, since: int) -> list[Any]:
    retry = Exists(Result.objects.filter(seat=OuterRef("seat"), seq__lt=OuterRef("seq")))
    results = player.results.filter(at__gte=since).order_by("at", "seq", "-seat")
    return list(results.annotate(game=F("room__game"), number=F("seat__number"), retry=retry))


def _attempts(player: Player, game_name: str, results: list[Any], or_left: bool) -> list[tuple[int, Attempt]]:
    """The attempts, each with the time of its ending. A login can leave a player with two seats at one
    ending, which counts once."""
    wanted = [each for each in results if each.game == game_name and (or_left or each.status != Result.LEFT)]
    won = {each.room_id for each in wanted if each.status == "won" and not each.helped}
    practised = practice.of(player, won if len(won) <= ROOMS_AT_ONCE else None)

    def attempt(result: Any) -> Attempt:
        place = result.seat_id, result.room_id, decode(result.summary), result.seq
        return Attempt(*place, practised.is_clean(result), result.number, result.retry, result.status)

    return list({(each.room_id, each.seq): (each.at, attempt(each)) for each in wanted}.values())
