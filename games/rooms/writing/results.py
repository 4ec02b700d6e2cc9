"""Derives from each step of a log who saw the deal, and how the game ended for whom."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping

import msgspec
from django.db import transaction
from django.db.models import F

from games.kernel.table import Table
from games.rooms import registry
from games.rooms.models import Player, Result, Seat, Sight, Study, new_code
from games.rooms.system import clock

Step = tuple[Table | None, Table]  # just before an event, unless that is event 0, and just after it


def derive(steps: Iterable[Step]) -> None:
    """In the transaction of these steps' events. A move that ends nothing costs no query."""
    arrivals: dict[tuple[str, int], Table] = {}
    for before, after in steps:
        game = registry.game_of(after.rules)
        for number in range(before.seats.issued if before else 0, after.seats.issued):
            arrivals[after.room, number] = after
        status, was_playing = game.status(after), before is None or game.status(before) == "playing"
        gone = set(before.seats.occupied) - set(after.seats.occupied) if before else ()
        if (gone or status != "playing") and was_playing:
            stayed = after.seats.occupied if status != "playing" else ()
            _add_results(after, dict.fromkeys(gone, Result.LEFT) | dict.fromkeys(stayed, status))
            if status != "playing":
                game.note_ending(after)
        if not was_playing:
            _redate_results(after, resumed=status == "playing")
        if (status == "playing") != was_playing or (
            not was_playing and before and before.seats != after.seats
        ):
            Seat.objects.filter(room_id=after.room).update(playing=status == "playing")
    if arrivals:
        _add_sights(arrivals)


def from_the_start(tables: Iterable[Table]) -> Iterator[Step]:
    """The steps of a log, from the table after each of its events."""
    before = None
    for table in tables:
        yield before, table
        before = table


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
    """Call this before showing a player how a table's deal is won. A seat there already says as much."""
    if (deal := _deal_of(table)) and not Seat.ever_held_by(player).filter(room_id=table.room).exists():
        Study.objects.get_or_create(player=player, deal=deal, defaults={"at": clock.now()})


def _change_the_past(player_ids: Iterable[int]) -> None:
    # After the commit, since a rename locks a player and then their rooms.
    players = Player.objects.filter(id__in=player_ids)
    transaction.on_commit(lambda: players.update(past=new_code()))


def _redate_results(table: Table, *, resumed: bool) -> None:
    """A history lists a game by its room's last event, unless the room has gone on to another attempt."""
    results = Result.objects.filter(room_id=table.room).exclude(status=Result.LEFT)
    last = results.filter(seq=results.order_by("-seq").values("seq")[:1])
    last.update(updated=F("at") if resumed else table.at)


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


def _add_results(table: Table, statuses: dict[int, str]) -> None:
    game = registry.game_of(table.rules)
    summary, helped = msgspec.json.encode(game.summary(table)).decode(), game.helped(table)
    Result.objects.bulk_create(
        Result(
            room_id=table.room,
            seat=seat,
            person_id=seat.person_id,
            seq=table.seq,
            head=table.head,
            status=statuses[seat.number],
            summary=summary,
            helped=helped,
            at=table.at,
            updated=table.at,
        )
        for seat in _seats(table, statuses)
    )


def _seats(table: Table, numbers: Iterable[int]) -> Iterable[Seat]:
    return Seat.objects.filter(room_id=table.room, number__in=list(numbers))


def _deal_of(table: Table) -> str | None:
    game = registry.game_of(table.rules)
    deal = game.deal(table)
    return deal and hashlib.sha256(msgspec.json.encode([game.name, deal])).hexdigest()
