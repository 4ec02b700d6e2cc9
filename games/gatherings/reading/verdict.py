"""Adds up what an archive's audit finds, so that only one round's tables are in memory at a time."""

from collections import Counter
from typing import IO

from toadstool.kernel.referee import Claim, in_words
from toadstool.kernel.refusal import Unknown
from toadstool_games.gatherings import wire
from toadstool_games.gatherings.history import archive, standings
from toadstool_games.gatherings.history.roll import Points, Roll, Round
from toadstool_games.gatherings.history.standings import Standing
from toadstool_games.gatherings.reading import scoring
from toadstool_games.rooms import registry


class Totals:
    def __init__(self, roll: Roll) -> None:
        self.roll = roll
        self._tables = self._sealed = 0
        self._claims: Counter[Claim] = Counter()
        self._points: list[Points] = []
        self._unrecorded: list[int] = []
        self._rescored: list[int] = []
        self._unscorable: list[str] = []  # told last, since a fault in any later round matters more

    def add(self, round: Round, found: archive.Findings) -> None:
        """Recorded points always stand."""
        self._tables += found.tables
        self._sealed += found.sealed
        self._claims += found.claims
        today = scoring.scored_today(round, found.played)
        if missing := [head.room for head in round.unscored if head.room in found.played]:
            self._unrecorded.append(round.number)
            self._unscorable += [archive.path_of(round, room) for room in missing if room not in today]
        if any(today.get(room, points) != points for room, points in round.scores.items()):
            self._rescored.append(round.number)
        self._points.append(standings.merged({**today, **round.scores}.values()))

    def standings(self) -> list[Standing]:
        if self._unscorable:
            problem = "The log has no points for this table, and the installed game fails to score it."
            raise Unknown("cannot_check", f"{self._unscorable[0]}: {problem}")
        return standings.standings(self.roll, self._points)

    def verdict(self) -> wire.ArchiveVerdict:
        return wire.ArchiveVerdict(
            head=self.roll.head,
            rounds=len(self.roll.rounds),
            tables=self._tables,
            sealed=self._sealed,
            purged=self.roll.purged,
            solved=in_words(self._claims, solved=True),
            trusted=in_words(self._claims, solved=False),
            standings=[
                wire.AuditedStanding(each.member, each.points, each.rank) for each in self.standings()
            ],
            unrecorded=self._unrecorded,
            rescored=self._rescored,
        )


def audit(file: IO[bytes]) -> Totals:
    """In this process. Raises a Refusal that names the first fault."""
    roll = archive.read_roll(file)
    totals = Totals(roll)
    for round in roll.rounds:
        totals.add(round, archive.audit_round(file, round, registry.rulebooks(), registry.referees()))
    return totals
