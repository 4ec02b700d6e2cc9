"""Putting members at a round's tables, and taking them away. Bots fill the gaps, where the game has any."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction

from toadstool.game import Opening
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.table import Table
from toadstool.variants import ResolvedVariant, defines, has_seats
from toadstool_games.gatherings.history.actions import Rise, Sit
from toadstool_games.gatherings.history.roll import Round
from toadstool_games.gatherings.reading import tables as readings
from toadstool_games.gatherings.writing.ledger import Ledger
from toadstool_games.rooms import registry
from toadstool_games.rooms.bots import seating as bots
from toadstool_games.rooms.logs import store, tables
from toadstool_games.rooms.models import Room, Seat
from toadstool_games.rooms.writing import direct, lifecycle
from toadstool_games.rooms.writing.direct import Change

MAX_TABLES = 300  # of one round, with those opened for latecomers


class Deal(NamedTuple):
    """What all tables of a round share."""

    game: str
    opening: Opening
    secret: str
    table_size: int
    ends_at: int | None


def has_bots(game: str, opening: Opening) -> bool:
    [(rehearsal, _)] = lifecycle.first_events(Room(game=game), opening, 1)
    return registry.variant_of(rehearsal.rules).strategy(rehearsal) is not None


def open_tables(ledger: Ledger, deal: Deal, groups: Sequence[Sequence[int]]) -> list[Table]:
    variant, size = registry.require_rules(str(deal.opening.rules)), 0
    if has_bots(deal.game, deal.opening):
        size = deal.table_size if _fills_tables(variant) else variant.players.least
    elif min(map(len, groups)) < variant.players.least:
        raise Refusal("too_few_players", f"{variant.title} needs at least {variant.players.least} players.")
    seats, parties = _seats(ledger, [member for group in groups for member in group]), []
    for group in groups:
        room = Room(
            game=deal.game,
            visibility=Room.Visibility.PRIVATE,
            secret=deal.secret,
            gathering=ledger.roll.id,
            ends_at=deal.ends_at,
            quiet=ledger.roll.class_mode,
        )
        gaps = bots.NAMES[: max(0, size - len(group))]
        parties.append((room, [*(seats[member] for member in group), *map(_bot_seat, gaps)]))
    return lifecycle.open_rooms(deal.opening, parties)


def seat_latecomer(ledger: Ledger, member: int) -> None:
    """Seats a latecomer with their kept team, or at the table that has made the least progress, or else at a
    new one. Somebody who has had a table in this round can only return to it."""
    round = ledger.roll.in_play
    if round is None or member in round.chairs or member in round.onlookers:
        return
    pulses, seated = readings.pulses(round, ledger.now), round.members_by_room()
    if not any(pulse.is_open for pulse in pulses.values()):
        return
    if member in round.given_up:
        _sit_at_first(ledger, member, [round.given_up[member].room])
        return
    free = [room for room, pulse in pulses.items() if pulse.is_open and len(seated[room]) < round.table_size]
    team = next((set(group) for group in ledger.row.seating if member in group), set())
    free.sort(key=lambda room: (team.isdisjoint(seated[room]), pulses[room].seq))
    if _sit_at_first(ledger, member, free):
        return
    if len(round.rooms) < MAX_TABLES:
        # If the game is uninstalled or its rules were edited, they play from the next round.
        with suppress(Refusal), transaction.atomic():
            [table] = open_tables(ledger, _deal_of(round, next(iter(pulses))), [[member]])
            ledger.append(member, Sit(member, table.room, 0))


def rise(ledger: Ledger, member: int, *, by: int) -> None:
    """Takes a member away from their table. If its game is over they keep their seat, and with it their
    points."""
    round = ledger.roll.in_play
    if round is None or member not in round.chairs:
        return
    room = round.chairs[member].room
    # A room that takes no more events, as when its log is full, must not keep anybody in the gathering.
    with suppress(Refusal), transaction.atomic():
        table = _hold_playing(ledger, room)
        direct.reseat([_going(ledger, table, member)])
        ledger.append(by, Rise(member))
        _stop_if_empty(ledger, room)


def move(ledger: Ledger, member: int, table_number: int) -> None:
    round = ledger.roll.require_round()
    if member not in round.chairs:
        raise Refusal("not_seated", "That member has no table in this round.")
    if not 1 <= table_number <= len(round.rooms):
        raise Refusal("no_table", f"This round's tables are 1 to {len(round.rooms)}.")
    source, target = round.chairs[member].room, round.rooms[table_number - 1]
    if source == target:
        return
    direct.hold([source, target])
    old, new = _hold_playing(ledger, source), _hold_playing(ledger, target)
    if old.seal:
        problem = "In this game they would then know two players' secrets. Change the next round's seating."
        raise Refusal("sealed", problem)
    *_, seat = direct.reseat([_going(ledger, old, member), _coming(ledger, new, member)])
    ledger.append(ledger.roll.host, Rise(member))
    ledger.append(ledger.roll.host, Sit(member, target, seat))
    direct.set_deadline([target], round.ends_at)
    _stop_if_empty(ledger, source)
    ledger.row.seating = [group for group in ledger.roll.require_round().members_by_room().values() if group]


def _sit_at_first(ledger: Ledger, member: int, rooms: Sequence[str]) -> bool:
    direct.hold(rooms)
    for room in rooms:
        with suppress(Refusal), transaction.atomic():
            [seat] = direct.reseat([_coming(ledger, _hold_playing(ledger, room), member)])
            ledger.append(member, Sit(member, room, seat))
            direct.set_deadline([room], ledger.roll.require_round().ends_at)  # it may have stood empty
            return True
    return False


def _hold_playing(ledger: Ledger, room: str) -> Table:
    direct.hold([room])
    table, ends_at = tables.current(room), ledger.roll.require_round().ends_at
    if registry.variant_of(table.rules).status(table) != "playing" or (ends_at and ends_at <= ledger.now):
        raise Refusal("table_over", "One of those tables has finished its game.")
    return table


def _coming(ledger: Ledger, table: Table, member: int) -> Change:
    """A bot gives up its place, if the table is full with it."""
    round = ledger.roll.require_round()
    people = {chair.seat for chair in round.chairs.values() if chair.room == table.room}
    if len(people) >= round.table_size:
        raise Refusal("table_full", f"That table is full: it seats {round.table_size}.")
    stand_ins = [seat for seat in table.seats.occupied if seat not in people]
    leaving = stand_ins[-1] if stand_ins and len(table.seats.occupied) >= round.table_size else None
    return Change(table, leaving, _seats(ledger, [member])[member])


def _going(ledger: Ledger, table: Table, member: int) -> Change:
    """A bot takes the place. It also keeps an emptied table ready for whoever comes back."""
    variant = registry.variant_of(table.rules)
    takes_one = _fills_tables(variant) and not table.has_fixed_players and variant.strategy(table) is not None
    stand_in = _bot_seat(bots.unused_name(table.room)) if takes_one else None
    return Change(table, ledger.roll.require_round().chairs[member].seat, stand_in)


def _fills_tables(variant: ResolvedVariant) -> bool:
    """A bot that plays at random would decide too much, so it only makes up the numbers that a game needs."""
    return defines(variant, "strategy") or has_seats(variant)


def _stop_if_empty(ledger: Ledger, room: str) -> None:
    if not ledger.roll.require_round().members_by_room()[room]:
        direct.set_deadline([room], Room.STOPPED)


def _seats(ledger: Ledger, members: Sequence[int]) -> dict[int, Seat]:
    rows = ledger.row.members.filter(number__in=members).values_list("number", "player", "alias")
    return {member: Seat(player_id=player, alias=alias) for member, player, alias in rows}


def _bot_seat(name: str) -> Seat:
    return Seat(player=bots.new_bot(name)[0])


def _deal_of(round: Round, any_room: str) -> Deal:
    opening = Opening(tables.current(any_room).opening.setup, rules=round.rules)
    return Deal(round.game, opening, store.secret(any_room).hex(), round.table_size, round.ends_at)
