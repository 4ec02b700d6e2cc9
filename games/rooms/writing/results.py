"""Derives from each step of a log who saw the deal, and how the game ended for whom."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import msgspec
from django.db import transaction

from toadstool.kernel.table import Table
from toadstool_games.rooms import guard, registry
from toadstool_games.rooms.models import Player, Result, Seat, Sight, Study, new_code
from toadstool_games.rooms.system import clock
from toadstool_games.rooms.system.database import query, values

Step = tuple[Table | None, Table]  # just before an event, unless that is event 0, and just after it


class _Ending(NamedTuple):
    table: Table
    statuses: dict[int, str]  # by seat


def derive(steps: Iterable[Step]) -> None:
    """In the transaction of these steps' events. A move that ends nothing costs no query, and a batch's
    endings share theirs."""
    arrivals: dict[tuple[str, int], Table] = {}
    endings: list[_Ending] = []
    finished: list[Table] = []
    last_ending: dict[str, int] = {}
    aftermaths: dict[tuple[str, int | None], Table] = {}  # the last step after each ending of each room
    playing: dict[str, bool] = {}
    for before, after in steps:
        variant = registry.variant_of(after.rules)
        for number in _newcomers(before, after):
            arrivals[after.room, number] = after
        status, was_playing = variant.status(after), before is None or variant.status(before) == "playing"
        reseated = before is not None and before.seats != after.seats
        if not was_playing:
            aftermaths[after.room, last_ending.get(after.room)] = after
        elif reseated or status != "playing":
            gone = set(before.seats.occupied) - set(after.seats.occupied) if before else ()
            stayed = after.seats.occupied if status != "playing" else ()
            if statuses := dict.fromkeys(gone, Result.LEFT) | dict.fromkeys(stayed, status):
                endings.append(_Ending(after, statuses))
            if status != "playing":
                finished.append(after)
                last_ending[after.room] = after.seq
        if (status == "playing") != was_playing or (reseated and not was_playing):
            playing[after.room] = status == "playing"
    if endings:
        _add_results(endings)
    if aftermaths:
        _redate_results(aftermaths.values())
    if playing:
        _mark_seats(playing)
    if arrivals:
        _add_sights(arrivals)
    for table in finished:
        registry.variant_of(table.rules).note_ending(table)


def _newcomers(before: Table | None, after: Table) -> Iterable[int]:
    """The seats that see the deal for the first time. Nobody does in a waiting room."""
    if before and before.begun:
        return range(before.seats.issued, after.seats.issued)
    return after.seats.occupied if after.begun else ()


def from_the_start(tables: Iterable[Table]) -> Iterator[Step]:
    """The steps of a log, from the table after each of its events."""
    before = None
    for table in tables:
        yield before, table
        before = table


def summary_of(table: Table) -> str:
    """As JSON. It is the game's fault too if its summary cannot be encoded."""
    summary = registry.variant_of(table.rules).summary(table)
    try:
        return msgspec.json.encode(summary).decode()
    except Exception as error:
        where = guard.Where("summary", table.rules.version, table.room, table.seq)
        raise guard.report(where, error) from error


def forget(room_id: str) -> None:
    """Undo all that `derive` has done for a room."""
    seats = Seat.objects.filter(room_id=room_id)
    _change_the_past([seat.person_id for seat in seats if seat.person_id])
    seats.update(playing=True)
    Result.objects.filter(room_id=room_id).delete()
    Sight.objects.filter(seat__room_id=room_id).delete()


def hand_over(guest: Player, account: Player) -> None:
    """For a guest who has logged in, with their rooms locked."""
    guest.results.update(person=account)
    guest.sights.update(person=account)
    for study in guest.studies.all():
        account.studies.filter(deal=study.deal, at__gt=study.at).delete()
    guest.studies.exclude(deal__in=account.studies.values("deal")).update(player=account)
    _change_the_past([account.id])


def note_study(player: Player, table: Table) -> None:
    """Call this before showing a player how a table's deal is won, so that their later games of it count as
    practice. It is not needed if they have had a seat there."""
    if (deal := _deal_of(table)) and not Seat.ever_held_by(player).filter(room_id=table.room).exists():
        Study.objects.get_or_create(player=player, deal=deal, defaults={"at": clock.now()})


def _change_the_past(player_ids: Iterable[int]) -> None:
    # After the commit, since a rename locks a player and then their rooms.
    players = Player.objects.filter(id__in=player_ids)
    transaction.on_commit(lambda: players.update(past=new_code()))


def _redate_results(tables: Iterable[Table]) -> None:
    """Updates the time by which a player's history sorts these games: that of the room's last event, unless a
    retry has begun."""
    clause, parameters = values(
        [
            (each.room, each.seq, each.at, registry.variant_of(each.rules).status(each) == "playing")
            for each in tables
        ]
    )
    query(
        f"""WITH later (room, event, at, resumed) AS ({clause})
            UPDATE rooms_result SET updated = CASE WHEN resumed THEN rooms_result.at ELSE later.at END
            FROM later WHERE room_id = room AND status <> %s AND seq = (
                SELECT MAX(seq) FROM rooms_result WHERE room_id = room AND status <> %s AND seq < event)""",
        [*parameters, Result.LEFT, Result.LEFT],
    )


def _mark_seats(playing: Mapping[str, bool]) -> None:
    clause, parameters = values(list(playing.items()))
    query(
        f"""WITH latest (room, playing) AS ({clause})
            UPDATE rooms_seat SET playing = latest.playing FROM latest WHERE room_id = latest.room""",
        parameters,
    )


def _add_sights(arrivals: Mapping[tuple[str, int], Table]) -> None:
    deals = {key: deal for key, table in arrivals.items() if (deal := _deal_of(table))}
    sights = []
    for seat in Seat.objects.filter(room__in={room for room, _ in deals}):
        if (key := (seat.room_id, seat.number)) in deals:
            forked = arrivals[key].opening.parent is not None
            sights.append(
                Sight(
                    seat=seat, person_id=seat.person_id, deal=deals[key], forked=forked, at=arrivals[key].at
                )
            )
    Sight.objects.bulk_create(sights)


def _add_results(endings: Iterable[_Ending]) -> None:
    rows: list[tuple[object, ...]] = []
    for table, statuses in endings:
        variant = registry.variant_of(table.rules)
        summary = summary_of(table)
        shared = (table.room, table.seq, table.head, summary, variant.helped(table), table.at)
        given = {each.seat: each for each in table.match.results or ()} if table.match else {}
        for number, status in statuses.items():
            if status != Result.LEFT and (own := given.get(number)):
                rows.append((number, "won" if own.won else "lost", own.rank, own.points, own.team, *shared))
            else:
                rows.append((number, status, 1, 0, None, *shared))
    clause, parameters = values(rows)
    query(
        f"""WITH ended (number, status, rank, points, team, room, seq, head, summary, helped, at)
                AS ({clause})
            INSERT INTO rooms_result
                (room_id, seat_id, person_id, seq, head, status, rank, points, team,
                 summary, helped, at, updated)
            SELECT room, seat.id, COALESCE(player_id, former_player_id),
                seq, head, status, rank, points, CAST(team AS INTEGER), summary, helped, at, at
            FROM ended JOIN rooms_seat seat ON seat.room_id = room AND seat.number = ended.number
            ORDER BY seq, ended.number""",
        parameters,
    )


def _deal_of(table: Table) -> str | None:
    variant = registry.variant_of(table.rules)
    deal = variant.deal(table)
    return deal and hashlib.sha256(msgspec.json.encode([variant.game.name, deal])).hexdigest()
