"""The one way to change a gathering: hold it, append to its log, and save what follows from that."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.gatherings import store
from games.gatherings.history import fold
from games.gatherings.history.actions import AnyAction
from games.gatherings.history.roll import Roll, Round
from games.gatherings.models import Gathering, Tally
from games.gatherings.reading import access, tables
from games.kernel.refusal import Refusal
from games.rooms import registry
from games.rooms.models import Player
from games.rooms.system import clock, turns

MAX_EVENTS = 10_000


class Ledger:
    def __init__(self, row: Gathering) -> None:
        self.row, self.roll, self.now = row, store.roll_of(row), clock.now()

    def append(self, member: int, action: AnyAction) -> None:
        self.roll, event = fold.decide(self.roll, member, action, self.now)
        store.append([event])

    def require_space(self) -> None:
        """Asked before what can be done again and again. Leaving and ending always remain possible."""
        if self.roll.seq >= MAX_EVENTS:
            problem = f"This gathering has reached its limit of {MAX_EVENTS:,} events. Start another."
            raise Refusal("log_full", problem)


@contextmanager
def held(gathering_id: str) -> Iterator[Ledger]:
    """One transaction, in which nobody else changes the gathering. Take it before any room's lock."""
    with turns.atomic(gathering_id):
        row = Gathering.objects.select_for_update(no_key=True).filter(id=gathering_id).first()
        if row is None:
            raise store.no_gathering()
        ledger = Ledger(row)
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


def tally(row: Gathering, round: Round) -> None:
    points = sorted(tables.final_points(round).items())
    Tally.objects.update_or_create(gathering=row, round=round.number, defaults={"points": points})


def rebuild(gathering_id: str) -> None:
    """Derive everything again from the logs alone. A round whose game is not installed is left as it is."""
    with held(gathering_id) as ledger:
        ledger.roll = store.replay(gathering_id)
        tables.reading.cache_clear()
        installed = registry.rulebooks()
        for round in ledger.roll.rounds:
            if round.ended_at is not None and round.rules in installed:
                tally(ledger.row, round)
