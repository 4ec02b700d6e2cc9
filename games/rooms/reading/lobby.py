"""Lists of rooms, newest activity first. Each query walks an index, whatever the number of rooms."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import TypeVar, cast

import msgspec
from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Concat
from msgspec.structs import replace

from toadstool.kernel.refusal import Invalid, Refusal
from toadstool.kernel.results import SeatResult
from toadstool.variants import choose
from toadstool_games.rooms import errors, registry, wire
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Listing, Player, Result, Seat
from toadstool_games.rooms.reading import catalogue, history, presence, word_list
from toadstool_games.rooms.reading.namesakes import seat_names
from toadstool_games.rooms.system import clock

PAGE_SIZE = 12
ROOMS_AT_ONCE = 500
LIVELY_FOR = 90_000  # milliseconds since a game's last event

Row = TypeVar("Row", Listing, Result)


class Filter(msgspec.Struct, frozen=True):
    game: str | None = None
    variant: str | None = None  # of that game
    playing: bool | None = None
    cursor: str | None = None
    live: bool = False  # only games in play with a player there
    open: bool = False  # only those of them at which a stranger could sit down


def public_rooms(wanted: Filter) -> tuple[list[wire.Listing], str | None]:
    """A page, and the cursor of the next one."""
    if wanted.open:
        rows = [row for row in _newest_attended(wanted, Q(room__open=True)) if _has_free_place(row)]
    else:
        rows = _newest_live(wanted) if wanted.live else _newest_listed(wanted)
    return _page(rows, word_list.load().shown)


def rooms_of(player: Player, wanted: Filter) -> tuple[list[wire.Listing], str | None]:
    """The games that they are playing, and the others as they last ended for them or were left."""
    of_game = _of_game(wanted)
    seated = history.seats_in_play(player).filter(of_game, present=True).values("room")
    in_play = Listing.objects.filter(room__in=seated)
    if wanted.live:
        in_play = in_play.filter(room__in=_attended(in_play.values_list("room_id", flat=True)))
    rows = [] if wanted.playing is False else _newest(in_play, wanted.cursor)

    if not wanted.playing and not wanted.live:
        ended = history.last_results(player).filter(of_game).select_related("room__listing")
        if wanted.playing is None:
            ended = ended.exclude(room__in=in_play.values("room"))
        newest = _newest(ended, wanted.cursor)
        final = history.final_results(player).filter(room__in=[result.room_id for result in newest])
        as_they_ended = set(final.values_list("room", flat=True))
        # The other rooms have gone on since, perhaps in private.
        rows += [
            each.room.listing if each.room_id in as_they_ended else _as_it_stood(each) for each in newest
        ]
    results, cursor = _page(rows)
    return history.personalised(results, player), cursor


def rooms_among(games: Q, wanted: Filter) -> tuple[list[wire.Listing], str | None]:
    """For a reader who may see all of these, such as a team's games."""
    return _page(_newest(Listing.objects.filter(games, _of_game(wanted)), wanted.cursor))


def fingerprint() -> list[tuple[str, int]]:
    """Changes whenever the first page of any filter does."""
    live = [row for each in registry.variants() for row in _newest_live(Filter(each.game.name, each.name))]
    open_tables = _newest_attended(Filter(), Q(room__open=True))
    return [(row.room_id, row.seq) for row in (*_newest_listed(Filter()), *live, *open_tables)]


def featured(current: str | None) -> str | None:
    """The public game to watch: one that is live, with recent moves and the most players."""
    words = word_list.load()
    candidates = [room for room in public_rooms(Filter(live=True))[0] if _is_fit_to_show(room.id, words)]
    recent = datetime.fromtimestamp((clock.now() - LIVELY_FOR) / 1000, UTC)
    watched = _listed().filter(room_id=current, playing=True, updated__gte=clock.now() - LIVELY_FOR)
    if current and watched.exists() and _attended([current]) and _is_fit_to_show(current, words):
        return current
    lively = [room for room in candidates if room.updated >= recent and room.seq > 0]
    if lively:
        return max(lively, key=lambda room: (len(room.players), room.updated)).id
    return candidates[0].id if candidates else None


def _is_fit_to_show(room_id: str, words: word_list.WordList) -> bool:
    """A name in a log is the same for every reader, so it cannot be hidden as a player's is."""
    try:
        table = tables.current(room_id)
    except Refusal:  # as when its rules are not installed
        return False
    return not any(map(words.hides, registry.variant_of(table.rules).names_at(table)))


def _listed() -> QuerySet[Listing]:
    return Listing.objects.filter(listed_from__isnull=False, listed_from__lte=clock.now())


def _of_game(wanted: Filter) -> Q:
    """For any model with a `room`. Unlike the lobby, a player's own lists keep uninstalled games."""
    if wanted.variant:
        return Q(room__listing__rules__in=_versions(wanted))
    if wanted.game:
        return Q(room__game=registry.game_named(wanted.game).name)
    return catalogue.not_switched_off("room__game")


def _versions(wanted: Filter) -> list[str]:
    variants = registry.variants(wanted.game)
    if wanted.variant:
        variants = [choose(variants, wanted.variant, {})]
    return [rules.version for variant in variants for rules in variant.versions]


def _shelves(wanted: Filter) -> Iterator[QuerySet[Listing]]:
    """One query for each rules version and status, to be merged. That way a single index serves every
    filter."""
    for version in _versions(wanted):
        for playing in (True, False) if wanted.playing is None else (wanted.playing,):
            # `playing=True` would compile to a bare column, which SQLite cannot match to the index.
            yield _listed().filter(rules=version, playing__in=[playing])


def _newest_listed(wanted: Filter) -> list[Listing]:
    return [row for shelf in _shelves(wanted) for row in _newest(shelf, wanted.cursor)]


def _newest_live(wanted: Filter) -> list[Listing]:
    """On a busy server the newest games in play are all live. Failing that, look where the players are."""
    if wanted.playing is False:
        return []
    rows = _newest_listed(replace(wanted, playing=True))
    if len(_attended(row.room_id for row in rows)) == len(rows):
        return rows
    return _newest_attended(wanted, Q())


def _newest_attended(wanted: Filter, condition: Q) -> list[Listing]:
    # Written so that the lobby's index is not used, since the database would scan all of it to find these few
    # rooms.
    playing = _listed().filter(condition).exclude(playing=False)
    shelf = playing.alias(version=Concat("rules", Value(""), output_field=TextField())).filter(
        version__in=_versions(wanted)
    )
    rooms = list(presence.register.rooms())
    portions = (_attended(rooms[at : at + ROOMS_AT_ONCE]) for at in range(0, len(rooms), ROOMS_AT_ONCE))
    return [row for some in portions for row in _newest(shelf.filter(room__in=some), wanted.cursor)]


def _attended(room_ids: Iterable[str]) -> set[str]:
    """Those of these rooms in which a seated player is there."""
    seats = Seat.objects.filter(room__in=list(room_ids), present=True).values_list("room_id", "number")
    return {room_id for room_id, seat in seats if presence.register.is_there(room_id, seat)}


def _has_free_place(row: Listing) -> bool:
    variant = registry.variant_with(row.rules)
    if not row.playing or variant is None:
        return False
    try:
        return variant.free_places(tables.at(row.room_id, row.seq)) > 0
    except errors.Unplayable:
        return False


def _as_it_stood(result: Result) -> Listing:
    kept = {name: getattr(result, name) for name in ("room_id", "seq", "head", "status", "summary")}
    now = result.room.listing
    return Listing(**kept, game=now.game, rules=now.rules, playing=False, updated=result.at)


def _newest(rows: QuerySet[Row], cursor: str | None) -> list[Row]:
    if cursor:
        place = re.fullmatch(r"([0-9]{1,15})-([0-9a-f]{1,24})", cursor)
        if place is None:
            raise Invalid("bad_cursor", "That cursor is not one of ours. Follow a page's `next` link.")
        updated, room = int(place[1]), place[2]
        rows = rows.filter(updated__lte=updated).exclude(updated=updated, room_id__gte=room)
    return list(rows.order_by("-updated", "-room_id")[: PAGE_SIZE + 1])


def _page(
    rows: Sequence[Listing], screen: Callable[[str], str] = str
) -> tuple[list[wire.Listing], str | None]:
    shown = sorted(rows, key=lambda row: (row.updated, row.room_id), reverse=True)[:PAGE_SIZE]
    seats = list(
        Seat.objects.filter(room__in=[row.room_id for row in shown])
        .select_related("player", "former_player", "room")
        .order_by("number")
    )
    credited = _credited([row for row in shown if not row.playing])
    results = [
        _describe(row, its_seats, credited, screen)
        for row in shown
        # A room that has just been purged has none.
        if (its_seats := [seat for seat in seats if seat.room_id == row.room_id])
    ]
    return results, f"{shown[-1].updated}-{shown[-1].room_id}" if len(rows) > PAGE_SIZE else None


def _credited(ended: Sequence[Listing]) -> dict[int, SeatResult]:
    """The results that these rows show, by the id of the seat."""
    results = Result.objects.filter(room__in=[row.room_id for row in ended])
    shown = {row.room_id: row for row in ended}
    endings: dict[str, dict[int, dict[int, SeatResult]]] = defaultdict(lambda: defaultdict(dict))
    columns = "room", "seq", "status", "seat", "seat__number", "rank", "points", "team"
    for room_id, seq, status, seat, number, rank, points, team in results.values_list(*columns):
        row = shown[room_id]
        if seq <= row.seq and (status == Result.LEFT) == (row.status == Result.LEFT):
            endings[room_id][seq][seat] = SeatResult(number, rank, points, status == "won", team)
    return {seat: result for by_seq in endings.values() for seat, result in by_seq[max(by_seq)].items()}


def _describe(
    row: Listing, seats: Sequence[Seat], credited: dict[int, SeatResult], screen: Callable[[str], str]
) -> wire.Listing:
    players = {seat.number for seat in seats if (seat.present if row.playing else seat.id in credited)}
    variant = registry.variant_with(row.rules)
    results = sorted((credited[seat.id] for seat in seats if seat.id in credited), key=lambda each: each.rank)
    return wire.Listing(
        id=row.room_id,
        game=row.game,
        variant=variant.name if variant else None,
        installed=variant is not None,
        seq=row.seq,
        head=row.head,
        status=row.status,
        results=None if row.playing or row.status == Result.LEFT else results,
        summary=msgspec.json.decode(row.summary),
        visibility=cast(wire.Visibility, seats[0].room.visibility_now),
        players=[name for name in seat_names(seats, screen) if name.seat in players],
        updated=datetime.fromtimestamp(row.updated / 1000, UTC),
        open=seats[0].room.takes_strangers and _has_free_place(row),
        live=row.playing
        and any(seat.present and presence.register.is_there(row.room_id, seat.number) for seat in seats),
    )
