"""Opening rooms: a new game, a fork, or the next game for the same team."""

from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from games.kernel import table as kernel
from games.kernel.actions import Join, Parent
from games.kernel.refusal import Refusal
from games.kernel.shapes import JsonObject
from games.rooms import registry
from games.rooms.logs import store, tables
from games.rooms.models import Player, Room, Seat
from games.rooms.news import revisions
from games.rooms.reading import access, presence
from games.rooms.registry import Opening
from games.rooms.system import clock
from games.rooms.writing import projections


def open_room(
    player: Player, game_name: str, options: JsonObject, visibility: str, *, staff: bool = False
) -> Room:
    opening = registry.game_named(game_name).open(options, staff=staff)
    return _open(Room(game=game_name, visibility=visibility), opening, [player.id])


def fork_room(player: Player, source: Room, seq: int, options: JsonObject) -> Room:
    access.require_revealed(tables.current(source.id), "be forked")
    table = tables.at(source.id, seq)
    opening = replace(registry.game_named(source.game).fork(table, options), rules=table.rules.version)
    fork = Room(
        game=source.game, visibility=source.visibility, hidden=source.hidden, listed_from=source.listed_from
    )
    return _open(fork, opening, [player.id], Parent(source.id, seq, table.head))


def open_next_room(room: Room) -> Room:
    """Everyone who asks gets the same room, with the team already seated."""
    if room.next_room:
        return room.next_room
    game, table = registry.game_named(room.game), tables.current(room.id)
    if game.status(table) == "playing":
        raise Refusal("still_playing", "This game is not over yet.")
    opening = game.again(table)
    with transaction.atomic():
        room = Room.objects.select_for_update(no_key=True).get(id=room.id)
        if room.next_room is None:
            players = dict(room.seats.values_list("number", "player_id"))
            team = [players[seat] for seat in tables.current(room.id).seats.occupied if players[seat]]
            successor = Room(game=room.game, visibility=room.visibility, hidden=room.hidden)
            room.next_room = _open(successor, opening, team)
            room.save(update_fields=["next_room"])
            revisions.changed([room.id])
        return room.next_room


def _open(room: Room, opening: Opening, team: Sequence[int], parent: Parent | None = None) -> Room:
    """Nobody else knows the room's id yet, so its first events need no turn at the writer."""
    rules = registry.rulebooks()[opening.rules or registry.game_named(room.game).versions[-1].version]
    secret, now = bytes.fromhex(room.secret), clock.now()
    table, event = kernel.create(room.id, rules, opening.setup, secret=secret, at=now, parent=parent)
    events = [event]
    for seat in range(1, len(team)):
        table, event = kernel.decide(table, seat, Join(), action_id=None, secret=secret, at=now)
        events.append(event)

    room.listed_from = opening.listed_from or room.listed_from
    with transaction.atomic():
        room.save(force_insert=True)
        Seat.objects.bulk_create(
            Seat(room=room, number=seat, player_id=player) for seat, player in enumerate(team)
        )
        store.append(events)
        projections.list_room(room, table)
        transaction.on_commit(lambda: tables.remember(table))
        transaction.on_commit(lambda: presence.register.acted(room.id, table.seats.occupied))
    return room
