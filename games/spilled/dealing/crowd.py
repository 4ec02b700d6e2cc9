"""How everyone's first attempts at a daily went.

An ending only marks its seats, since the write path must not wait for the solver. They are judged later, a
batch at a time, into one row of counts for each date. So reading costs the same however many have played.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import date

import msgspec
from django.db import transaction
from django.db.models import Count, QuerySet

from toadstool.game import Table
from toadstool.rules import Refusal
from toadstool.server import Unavailable, pool, results, rooms
from toadstool.server.models import Player, Seat
from toadstool.server.results import Attempt
from toadstool_games.spilled.dealing import solving
from toadstool_games.spilled.engine.actions import DAYS
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.state import State
from toadstool_games.spilled.models import DailyFinish, DailyTally
from toadstool_games.spilled.puzzles import pitfalls
from toadstool_games.spilled.wire import Crowd, CrowdDay, CrowdSlip, FirstAttempt

BATCH = 200
READERS_BATCH = 20
SLIPS_SHOWN = 3


def note_ending(table: Table) -> None:
    if day := table.state.setup.daily:
        seats = Seat.objects.filter(room_id=table.room, number__in=table.seats.occupied)
        DailyFinish.objects.bulk_create(
            [DailyFinish(seat_id=seat, date=day) for seat in seats.values_list("id", flat=True)],
            update_conflicts=True,
            update_fields=["pending"],
            unique_fields=["seat"],
        )


def seen_by(player: Player | None, day: date) -> Crowd:
    finishes = _finishes_of(player, day) if player else []
    if not finishes:
        raise Refusal("not_finished", "Finish this puzzle first. How the others did would give it away.")

    seats = [each.seat_id for each in finishes]
    waiting = [each.seat_id for each in finishes if each.pending] + _next_of(day, READERS_BATCH)
    with suppress(Unavailable):
        _settle(day, waiting)

    counts = DailyTally.objects.filter(date=day).values_list("counts", flat=True).first() or {}
    own = DailyFinish.objects.filter(seat__in=seats).exclude(verdict="").order_by("seat").first()
    everyone = Counter({_read(verdict): players for verdict, players in counts.items()})
    return _crowd(day, everyone, _read(own.verdict) if own else None)


def catch_up() -> bool:
    """Judge one batch. False if there was none."""
    day = _pending().order_by("-date").values_list("date", flat=True).first()
    if day:
        _settle(day, _next_of(day, BATCH))
    return day is not None


def recount() -> None:
    """Judge all that waits, and add every date up afresh."""
    while catch_up():
        pass
    days = {*DailyFinish.objects.values_list("date", flat=True).distinct()}
    for day in days | {*DailyTally.objects.values_list("date", flat=True)}:
        with transaction.atomic():
            tally, judged = _locked_tally(day), DailyFinish.objects.filter(date=day).exclude(verdict="")
            tally.counts = dict(judged.values_list("verdict").annotate(Count("pk")))
            tally.save()


def _finishes_of(player: Player, day: date) -> list[DailyFinish]:
    dailies = results.fold(player, "spilled", _add_dates, dict[str, date]())
    seats = Seat.objects.filter(room__in=[room for room, daily in dailies.items() if daily == day])
    return list(DailyFinish.objects.filter(seat__in=[seat for seat in seats if seat.person_id == player.id]))


def _add_dates(so_far: dict[str, date], attempts: list[Attempt]) -> dict[str, date]:
    return so_far | {
        each.room: date.fromisoformat(day) for each in attempts if (day := each.summary["daily"])
    }


def _pending() -> QuerySet[DailyFinish]:
    return DailyFinish.objects.filter(pending=True)


def _next_of(day: date, most: int) -> list[int]:
    return list(_pending().filter(date=day).values_list("seat", flat=True)[:most])


def _settle(day: date, seat_ids: Collection[int]) -> None:
    """A seat that was counted before gives up its old verdict, so judging it twice does no harm."""
    if not seat_ids:
        return
    verdicts = _judge(seat_ids)
    with transaction.atomic():
        tally = _locked_tally(day)
        counts = Counter(tally.counts)
        # Waiting for a row that an ending holds could deadlock with it. That row stays pending.
        finishes = list(_pending().filter(seat__in=seat_ids).select_for_update(skip_locked=True))
        for finish in finishes:
            counts[finish.verdict] -= 1
            finish.verdict, finish.pending = verdicts.get(finish.seat_id, ""), False
            counts[finish.verdict] += 1
        del counts[""]
        tally.counts = dict(+counts)
        tally.save()
        DailyFinish.objects.bulk_update(finishes, ["verdict", "pending"])


def _locked_tally(day: date) -> DailyTally:
    return DailyTally.objects.select_for_update().get_or_create(date=day)[0]


def _judge(seat_ids: Collection[int]) -> dict[int, str]:
    """The verdict on each of these seats whose first ending came at its player's first sight of the deal."""
    firsts = {seat_id: endings[0] for seat_id, endings in results.endings(seat_ids).items()}
    states: dict[int, State] = {}
    for seat_id, ending in firsts.items():
        if ending.first_sight:
            with suppress(Refusal):  # a log that cannot be replayed must not hold up the rest
                states[seat_id] = rooms.table(ending.room, ending.seq).state

    lost = {seat_id: state for seat_id, state in states.items() if state.board.status == "lost"}
    slips = dict(zip(lost, _slips(list(lost.values())), strict=True))
    verdicts = {}
    for seat_id, state in states.items():
        if slip := slips.get(seat_id):
            verdicts[seat_id] = FirstAttempt("lost", slip.morning.day, slip.played)
        elif seat_id not in lost:
            helped = firsts[seat_id].helped
            verdicts[seat_id] = FirstAttempt("helped" if helped else "clean", state.board.day, None)
    return {seat_id: msgspec.json.encode(verdict).decode() for seat_id, verdict in verdicts.items()}


def _slips(lost: Sequence[State]) -> list[pitfalls.Slip | None]:
    if not lost:
        return []
    opening, lines = Board.dealt(lost[0].setup.deal), [state.moves for state in lost]
    return pool.run(pitfalls.slips, opening, lines, seconds=solving.REVIEWING_SECONDS)


def _read(verdict: str) -> FirstAttempt:
    return msgspec.json.decode(verdict, type=FirstAttempt)


def _crowd(day: date, everyone: Counter[FirstAttempt], mine: FirstAttempt | None) -> Crowd:
    by_day: Counter[tuple[int, str]] = Counter()
    for attempt, players in everyone.items():
        by_day[attempt.day, attempt.ending] += players
    days = [
        CrowdDay(number, by_day[number, "clean"], by_day[number, "helped"], by_day[number, "lost"])
        for number in range(1, DAYS + 1)
    ]
    slips = [CrowdSlip(each.day, each.move, players) for each, players in everyone.items() if each.move]
    slips.sort(key=lambda slip: (-slip.players, slip.day, slip.move))
    return Crowd(day, everyone.total(), days, slips[:SLIPS_SHOWN], mine, counting=bool(_next_of(day, 1)))
