"""Opening rooms: a new game or a fork. `rematch` opens a team's next one through here."""

from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction
from msgspec.structs import replace

from toadstool.game import Opening
from toadstool.kernel.actions import Begin, Join, Parent
from toadstool.kernel.log import Event
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.rules import AnyRules, players_of
from toadstool.kernel.seats import Seats
from toadstool.kernel.shapes import JsonObject
from toadstool.kernel.table import Table
from toadstool.variants import with_rules
from toadstool_games.rooms import registry
from toadstool_games.rooms.logs import store, tables
from toadstool_games.rooms.models import Player, Room, Seat, new_code
from toadstool_games.rooms.reading import access, presence
from toadstool_games.rooms.system import clock
from toadstool_games.rooms.writing import moves, projections, results, teams


def open_room(
    player: Player,
    game_name: str,
    options: JsonObject,
    visibility: str,
    *,
    variant: str | None = None,
    staff: bool = False,
) -> Room:
    chosen = registry.choose(game_name, variant, options)
    opening = with_rules(chosen, chosen.open(options, staff=staff))
    return open_dealt(player, game_name, opening, visibility)


def open_dealt(player: Player, game_name: str, opening: Opening, visibility: str) -> Room:
    return open_for(Room(game=game_name, visibility=visibility), opening, [player.id])


def fork_room(player: Player, source: Room, seq: int, options: JsonObject, *, unlisted: bool = False) -> Room:
    opening, parent = deal_fork(source, seq, options)
    fork = Room(game=source.game, visibility=source.visibility, hidden=source.hidden)
    if unlisted and fork.visibility == Room.Visibility.PUBLIC:
        fork.visibility = Room.Visibility.UNLISTED
    return open_for(fork, opening, [player.id], parent)


def deal_fork(source: Room, seq: int, options: JsonObject) -> tuple[Opening, Parent]:
    access.require_independent(source)
    access.require_revealed(tables.current(source.id), "be forked")
    table = tables.at(source.id, seq)
    opening = registry.variant_of(table.rules).fork(table, options)
    opening = replace(
        opening, rules=table.rules.version, listed_from=opening.listed_from or source.listed_from
    )
    return opening, Parent(source.id, seq, table.head)


def open_for(room: Room, opening: Opening, players: Sequence[int], parent: Parent | None = None) -> Room:
    """The first of the players hosts."""
    with transaction.atomic():
        open_rooms(opening, [(room, [Seat(player_id=player) for player in players])], parent)
        access.require_unspoiled(room, players[0])
    return room


def open_rooms(
    opening: Opening, parties: Sequence[tuple[Room, Sequence[Seat]]], parent: Parent | None = None
) -> list[Table]:
    """Save new rooms with their seats, in a few queries however many there are. Nobody else knows their ids
    yet, so their first events need no turn at the writer."""
    logs, seats = [], []
    for room, party in parties:
        room.listed_from = opening.listed_from or room.listed_from
        logs.append(first_events(room, opening, len(party), parent))
        for number, seat in enumerate(party[: logs[-1][-1][0].seats.issued]):
            seat.room, seat.number = room, number
            seats.append(seat)
    rooms, latest = [room for room, _ in parties], [each[-1][0] for each in logs]

    with transaction.atomic():
        for room, party in parties:
            if room.team_id is None and room.gathering is None:
                teams.found(room, party[0])
        Room.objects.bulk_create(rooms)
        Seat.objects.bulk_create(seats)
        store.append([event for each in logs for _, event in each])
        results.derive(step for each in logs for step in results.from_the_start(table for table, _ in each))
        projections.list_rooms(list(zip(rooms, latest, strict=True)))
        people = list(Seat.objects.filter(room__in=rooms, player__bot=False).values_list("room", "number"))
        transaction.on_commit(lambda: _opened(latest, people))
    return latest


def first_events(
    room: Room, opening: Opening, players: int, parent: Parent | None = None
) -> list[tuple[Table, Event]]:
    """Event 0, and a join for each further player that the game has a place for. It saves nothing, so it can
    also be used as a trial."""
    rules = _rules_of(opening, room.game)
    secret, now = bytes.fromhex(room.secret), clock.now()
    made = [moves.create(room.id, rules, opening.setup, secret=secret, at=now, parent=parent)]
    with suppress(Refusal):
        for seat in range(1, players):
            made += moves.decide(made[-1][0], seat, Join(), action_id=None, secret=secret, at=now).appended
    table = made[-1][0]
    if not table.begun and room.gathering:
        made += moves.decide(table, 0, Begin(), action_id=new_code(), secret=secret, at=now).appended
    elif not table.begun:
        _rehearse_begin(table, now)
    return made


def _rehearse_begin(table: Table, now: int) -> None:
    """So that a setup which the rules refuse is refused now, and not once everybody has gathered."""
    count = max(players_of(table.rules).least, table.seats.issued)
    ready = replace(table, seats=Seats(tuple(range(count)), count), acted_at=dict.fromkeys(range(count), now))
    moves.decide(ready, 0, Begin(), action_id="rehearsal", secret=bytes(32), at=now)


def _rules_of(opening: Opening, game_name: str) -> AnyRules:
    return registry.rulebooks()[opening.rules or registry.variants(game_name)[0].versions[-1].version]


def _opened(latest: Sequence[Table], people: Sequence[tuple[str, int]]) -> None:
    for table in latest:
        tables.remember(table)
    for room_id, seat in people:
        presence.register.acted(room_id, [seat])
