"""What a storm found. The reports of storms that ran side by side add up."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from tests.faults.games import GAMES

CONVERGE_SECONDS = 5


class Recovery(NamedTuple):
    fault: str
    clients: float  # seconds from the fault's end until all had their answers, events and tables
    bots: float  # and until no bot owed a move

    def __str__(self):
        return f"{self.fault}; converged in {self.clients:.2f} s, bots in {self.bots:.2f} s"


@dataclass
class Report:
    recoveries: list[Recovery] = field(default_factory=list)
    counts: Counter = field(default_factory=Counter)  # of what has passed its checks
    failures: list[str] = field(default_factory=list)

    def __add__(self, other):
        return Report(
            self.recoveries + other.recoveries, self.counts + other.counts, self.failures + other.failures
        )

    def problems(self):
        slow = [each for each in self.recoveries if each.clients > CONVERGE_SECONDS]
        return self.failures + [f"Over {CONVERGE_SECONDS} s: {each}" for each in slow]

    def __str__(self):
        rows = [
            f"{'Seconds to converge':<20}{'Faults':>7}{'Median':>8}{'Worst':>8}{'With bots':>11}{'Worst':>8}"
        ]
        for fault in sorted({each.fault for each in self.recoveries}):
            _, clients, bots = zip(*(each for each in self.recoveries if each.fault == fault), strict=True)
            times = f"{median(clients):>8.2f}{max(clients):>8.2f}{median(bots):>11.2f}{max(bots):>8.2f}"
            rows.append(f"{fault:<20}{len(clients):>7}{times}")
        return "\n".join(
            [
                *rows,
                f"Checked: {self._counted('actions', 'resends', 'bot moves', 'clients', 'sealed views')}.",
                f"Timers: {self._counted('deadlines', 'outages given back')}.",
                f"Sound logs: {self._counted(*(game.title for game in GAMES), 'gatherings', 'rounds')}.",
                *self.problems(),
                f"{'FAILED' if self.problems() else 'Passed'}, with {len(self.recoveries):,} faults.",
            ]
        )

    def _counted(self, *names):
        return ", ".join(f"{self.counts[name]:,} {name}" for name in names)
