"""Opening rooms: a new game, a fork, or the next game for the same team."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q
from msgspec.structs import replace

from games.kernel import table as kernel
from games.kernel.actions import Join, Parent
from games.kernel.log import Event
from games.kernel.refusal import Refusal
from games.kernel.rules import AnyRules
from games.kernel.seats import MAX_SEATED, no_seat
from games.kernel.shapes import JsonObject
from games.kernel.table import Table
from games.rooms import registry
from games.rooms.logs import store, tables
from games.rooms.models import Player, Result, Room, Seat
from games.rooms.news import revisions
from games.rooms.reading import access, presence
from games.rooms.registry import Opening
from games.rooms.system import clock, turns
from games.rooms.writing import projections, results, teams

_Team = dict[int, int | None]  # each player's seat at the last table, with the host first


def open_room(
    player: Player, game_name: str, options: JsonObject, visibility: str, *, staff: bool = False
) -> Room:
    opening = registry.game_named(game_name).open(options, staff=staff)
    return open_dealt(player, game_name, opening, visibility)


def open_dealt(player: Player, game_name: str, opening: Opening, visibility: str) -> Room:
    return _open(Room(game=game_name, visibility=visibility), opening, [player.id])


def fork_room(player: Player, source: Room, seq: int, options: JsonObject, *, unlisted: bool = False) -> Room:
    access.require_independent(source)
    access.require_revealed(tables.current(source.id), "be forked")
    table = tables.at(source.id, seq)
    opening = replace(registry.game_named(source.game).fork(table, options), rules=table.rules.version)
    fork = Room(
        game=source.game, visibility=source.visibility, hidden=source.hidden, listed_from=source.listed_from
    )
    if unlisted and fork.visibility == Room.Visibility.PUBLIC:
        fork.visibility = Room.Visibility.UNLISTED
    return _open(fork, opening, [player.id], Parent(source.id, seq, table.head))


def open_next_room(room: Room, asker: Player | None = None, options: JsonObject | None = None) -> Room:
    """The team's game in play, whichever of its rooms this is, or else a new one with all seated."""
    while True:
        last, table, team = found = _muster(room.id, asker)
        game, opening = registry.game_of(table.rules), None
        if game.status(table) != "playing":
            if options and asker and asker.id != next(iter(team)):
                raise Refusal("host_only", "Only the host can change the next game.")
            opening, team = _next_game(table, options or {}, team)
        elif last.id == room.id:
            raise Refusal("still_playing", "This game is not over yet.")

        # Dealing may be slow, so it is done outside the lock, and again if the team has changed meanwhile.
        with turns.atomic(room.id):
            teams.lock([room.id])
            if opening is None:
                successor = teams.latest_room(room.id)
            elif (now := _muster(room.id, asker)) == found:
                successor = _open(_sequel_to(now.last), opening, list(team))
                _move_on(last.id, successor)
            else:
                continue
            _move_on(room.id, successor)
            return successor


def _next_game(table: Table, options: JsonObject, team: _Team) -> tuple[Opening, _Team]:
    """Bots come along if they can play it, and the crowd unless there are secrets, which it cannot keep."""
    game, players = registry.game_of(table.rules), Player.objects.filter(id__in=team)
    crowds = set(players.filter(vote_seconds__isnull=False).values_list("id", flat=True))
    bots = set(players.filter(bot=True).values_list("id", flat=True)) - crowds

    def deal_without(absent: set[int]) -> Opening:
        return game.rematch(table, options, [seat for player, seat in team.items() if player not in absent])

    try:
        opening = deal_without(set())
    except Refusal:
        # The table may be too small for all. Only people need a place; the others get any that are left.
        opening = deal_without(bots | crowds)
    rehearsal, _ = first_events(Room(game=game.name), opening, 1)[0]
    unfit = (crowds if rehearsal.keeps_secrets else set()) | (set() if game.strategy(rehearsal) else bots)
    if not unfit:
        return opening, team
    return _next_game(table, options, {player: seat for player, seat in team.items() if player not in unfit})


def _rules_of(opening: Opening, game_name: str) -> AnyRules:
    return registry.rulebooks()[opening.rules or registry.game_named(game_name).versions[-1].version]


class _Muster(NamedTuple):
    last: Room
    table: Table
    team: _Team


def _muster(room_id: str, asker: Player | None) -> _Muster:
    """Those seated in the team's latest room, and any who came late to this one."""
    last = teams.latest_room(room_id)
    table = tables.current(last.id)
    players = dict(last.seats.exclude(player=None).values_list("number", "player_id"))
    host_first = sorted(table.seats.occupied, key=lambda seat: seat != table.seats.host)
    team: _Team = {players[seat]: seat for seat in host_first if seat in players}

    here = Seat.objects.filter(room_id=room_id, present=True, shut_out=False, player__isnull=False)
    gone_since = Seat.objects.filter(
        room__team=last.team,
        room__created__gt=OuterRef("room__created"),
        player=OuterRef("player"),
        present=False,
    )
    for player in (
        here.filter(Q(player=asker) | ~Exists(gone_since)).order_by("number").values_list("player", flat=True)
    ):
        if len(team) < MAX_SEATED:
            team.setdefault(player, None)
    # People come first: one of them hosts, and no bot keeps them from a place.
    bots = set(Player.objects.filter(id__in=team, bot=True).values_list("id", flat=True))
    team = dict(sorted(team.items(), key=lambda member: member[0] in bots))
    # A closed log takes no `leave`, so one who has been banned may still be seated there.
    for banned in Player.objects.filter(id__in=team, banned_until__gt=clock.now()):
        del team[banned.id]
    if not team:
        raise no_seat()
    return _Muster(last, table, team)


def _sequel_to(room: Room) -> Room:
    return Room(
        game=room.game, visibility=room.visibility, hidden=room.hidden, team=room.team, invite=room.invite
    )


def _move_on(room_id: str, successor: Room) -> None:
    """Call whoever is in this room to the next. Pressing again calls nobody, until it has ended anew."""
    endings = Result.objects.filter(room_id=room_id).exclude(status=Result.LEFT)
    call = {"next_room": successor, "moved_on_at": endings.aggregate(last=Max("seq"))["last"]}
    if Room.objects.filter(id=room_id).exclude(**call).update(**call):
        revisions.changed([room_id])


def _open(room: Room, opening: Opening, team: Sequence[int], parent: Parent | None = None) -> Room:
    with transaction.atomic():
        open_rooms(opening, [(room, [Seat(player_id=player) for player in team])], parent)
        access.require_unspoiled(room, team[0])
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
        for number, seat in enumerate(party[: len(logs[-1])]):
            seat.room, seat.number = room, number
            seats.append(seat)
    rooms, latest = [room for room, _ in parties], [each[-1][0] for each in logs]

    with transaction.atomic():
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
    """One for each player that the game has a place for. It saves nothing, so it serves as a rehearsal."""
    rules = _rules_of(opening, room.game)
    secret, now = bytes.fromhex(room.secret), clock.now()
    made = [kernel.create(room.id, rules, opening.setup, secret=secret, at=now, parent=parent)]
    with suppress(Refusal):
        for seat in range(1, players):
            made.append(kernel.decide(made[-1][0], seat, Join(), action_id=None, secret=secret, at=now))
    return made


def _opened(latest: Sequence[Table], people: Sequence[tuple[str, int]]) -> None:
    for table in latest:
        tables.remember(table)
    for room_id, seat in people:
        presence.register.acted(room_id, [seat])
