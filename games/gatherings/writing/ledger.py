"""The one way to change a gathering: hold it, append to its log, and save what follows from that."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from msgspec.structs import replace

from toadstool.kernel.refusal import Refusal
from toadstool_games.gatherings import store
from toadstool_games.gatherings.history import fold
from toadstool_games.gatherings.history.actions import (
    FORMAT,
    AnyAction,
    Award,
    Purge,
    Score,
    SetClock,
    TableScore,
    Upgrade,
)
from toadstool_games.gatherings.history.roll import Roll
from toadstool_games.gatherings.models import Gathering
from toadstool_games.gatherings.reading import access, points, tables
from toadstool_games.rooms.models import Player
from toadstool_games.rooms.system import clock, outages, row_queue
from toadstool_games.rooms.writing import direct

MAX_EVENTS = 10_000


class Ledger:
    def __init__(self, row: Gathering) -> None:
        self.row, self.roll, self.now = row, store.roll_of(row), clock.now()

    def append(self, member: int, action: AnyAction) -> None:
        # A purge is all that happens to a closed gathering, and is no reason to change its format.
        if self.roll.format != FORMAT and not isinstance(action, Purge):
            # A refusal must come before anything is written: the caller may roll back and go on.
            fold.decide(replace(self.roll, format=FORMAT), member, action, self.now)
            self._write(self.roll.host, Upgrade(FORMAT))
            if not isinstance(action, Score):
                self.record_points()
        self._write(member, action)

    def record_points(self) -> None:
        """Put into the log the points of every ended round's table that has none there and can be scored."""
        tallies = points.tallies_of(self.row)
        for round in self.roll.rounds:
            scores = tuple(
                TableScore(room, tuple(Award(*award) for award in sorted(by_member.items())))
                for room, by_member in points.unrecorded(round, tallies).items()
            )
            if scores:
                self.append(self.roll.host, Score(round.number, scores))

    def set_clock(self, ends_at: int | None) -> None:
        """Change the time limit of the round in play. A table that everybody has left stays stopped."""
        self.append(self.roll.host, SetClock(ends_at))
        seated = self.roll.require_round().members_by_room()
        direct.set_deadline([room for room, members in seated.items() if members], ends_at)

    def _write(self, member: int, action: AnyAction) -> None:
        self.roll, event = fold.decide(self.roll, member, action, self.now)
        store.append([event])

    def require_space(self) -> None:
        """Asked before what can be done again and again. Leaving and ending always remain possible."""
        if self.roll.seq >= MAX_EVENTS:
            problem = f"This gathering has reached its limit of {MAX_EVENTS:,} events. Start another."
            raise Refusal("log_full", problem)


def limit_after_outage(roll: Roll, now: int) -> int | None:
    """The round's new time limit, if an outage has taken time from it since the log's last event."""
    round = roll.in_play
    if round is None or round.ends_at is None:
        return None
    outage = outages.latest(now)
    lost = outage.lost_after(roll.at)
    return round.ends_at + lost if lost and round.ends_at > outage.since else None


@contextmanager
def held(gathering_id: str) -> Iterator[Ledger]:
    """One transaction, in which nobody else changes the gathering. Take it before any room's lock."""
    with row_queue.atomic(gathering_id):
        row = Gathering.objects.select_for_update(no_key=True).filter(id=gathering_id).first()
        if row is None:
            raise store.no_gathering()
        ledger = Ledger(row)
        # It comes before any other event, so the time is given back only once.
        if ends_at := limit_after_outage(ledger.roll, ledger.now):
            ledger.set_clock(ends_at)
        yield ledger
        row.revision += 1
        save(row, ledger.roll)


@contextmanager
def hosted(gathering_id: str, player: Player) -> Iterator[Ledger]:
    """`held`, for the host of a gathering that is not over."""
    with held(gathering_id) as ledger:
        ledger.roll.require_host(access.number_of(ledger.roll, player.id))
        ledger.roll.require_open()
        yield ledger


def save(row: Gathering, roll: Roll) -> None:
    row.head, row.updated, row.in_play = roll.head, roll.at, roll.in_play is not None
    row.save()
    transaction.on_commit(lambda: store.remember(roll))


def rebuild(gathering_id: str) -> None:
    """Derive the gathering's row again from its log. Points are results, and are never worked out again."""
    with held(gathering_id) as ledger:
        ledger.roll = store.replay(gathering_id)
        tables.forget()
