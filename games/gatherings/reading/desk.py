"""What only the host is shown."""

import msgspec
from msgspec.structs import replace

from toadstool.kernel.refusal import Refusal
from toadstool_games.gatherings import wire
from toadstool_games.gatherings.history import standings
from toadstool_games.gatherings.history.roll import Round
from toadstool_games.gatherings.reading import tables
from toadstool_games.gatherings.reading.snapshot import Snapshot
from toadstool_games.rooms import registry
from toadstool_games.rooms.system import clock

STUCK_AFTER = 60  # seconds with no move


def desk(now: Snapshot) -> wire.HostDesk:
    plans = msgspec.convert(now.row.playlist, list[wire.RoundPlan])
    playlist = wire.Playlist([_with_variant(plan) for plan in plans], now.row.break_seconds)
    return wire.HostDesk(
        _stuck(now), playlist, wire.SeatingPlan(now.row.seating), people(now), now.row.class_list
    )


def _with_variant(plan: wire.RoundPlan) -> wire.RoundPlan:
    try:
        return replace(plan, variant=registry.choose(plan.game, plan.variant, plan.options).name)
    except Refusal:  # its game is no longer on offer
        return plan


def people(now: Snapshot) -> list[wire.DeskMember]:
    return [
        wire.DeskMember(
            member,
            now.people[member].name,
            now.people[member].label,
            _status(now, member),
            standings.total(standings.rounds_of(member, now.round_points)),
        )
        for member in sorted(now.roll.arrived)
    ]


def _status(now: Snapshot, member: int) -> wire.MemberStatus:
    if now.people[member].is_erased:
        return "erased"
    return "removed" if member in now.roll.removed else "playing" if member in now.roll.players else "left"


def pitfall(round: Round) -> wire.RoundPitfall:
    variant = registry.require_rules(round.rules)
    pulses = tables.pulses(round, clock.now())
    readable = (tables.table_at(room, *pulses[room][:2]) for room in round.rooms if room in pulses)
    played = [table for table in readable if table is not None]
    found = variant.pitfall(played) if played else None
    return wire.RoundPitfall(round.number, len(played), found)


def _stuck(now: Snapshot) -> list[wire.StuckTable]:
    """Finds stuck tables by time and presence alone. Saying which can no longer win would give a hint to a
    host who plays."""
    waiting = [
        wire.StuckTable(
            table.number,
            table.room,
            idle_seconds=(now.now - table.moved_at) // 1000,
            away=[member for member in table.members if not now.is_here(member)],
        )
        for table in now.tables.values()
        if table.status == "playing"
    ]
    stuck = [table for table in waiting if table.idle_seconds >= STUCK_AFTER or table.away]
    return sorted(stuck, key=lambda table: -table.idle_seconds)
