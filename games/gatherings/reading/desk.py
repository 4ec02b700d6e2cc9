"""What only the host is shown."""

import msgspec

from games.gatherings import wire
from games.gatherings.history.roll import Round
from games.gatherings.reading import tables
from games.gatherings.reading.snapshot import Snapshot
from games.rooms import registry
from games.rooms.system import clock

STUCK_AFTER = 60  # seconds with no move


def desk(now: Snapshot) -> wire.HostDesk:
    playlist = wire.Playlist(msgspec.convert(now.row.playlist, list[wire.RoundPlan]), now.row.break_seconds)
    return wire.HostDesk(_stuck(now), playlist, wire.SeatingPlan(now.row.seating))


def pitfall(round: Round) -> wire.RoundPitfall:
    registry.require_rules(round.rules)
    pulses = tables.pulses(round, clock.now())
    played = [tables.table_at(room, *pulses[room][:2]) for room in round.rooms if room in pulses]
    found = registry.game_named(round.game).pitfall(played) if played else None
    return wire.RoundPitfall(round.number, len(played), found)


def _stuck(now: Snapshot) -> list[wire.StuckTable]:
    """By time and presence alone. Who can no longer win would be news to a host who plays."""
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
