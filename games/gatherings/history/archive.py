"""One ZIP file of a gathering's log and its tables', and the audit of it."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, NamedTuple

from games.gatherings.history import fold, standings
from games.gatherings.history.actions import Head
from games.gatherings.history.roll import Roll, Round
from games.gatherings.history.standings import Points, Standing
from games.kernel import chain, log
from games.kernel.audit import Audit
from games.kernel.refusal import Refusal
from games.kernel.table import Rulebooks, Table

OWN_LOG = "gathering.jsonl"
MAX_BYTES = 256 * 2**20  # unpacked
MAX_EVENTS = 20_000

Scorer = Callable[[Table], Points]  # by seat


class Findings(NamedTuple):
    roll: Roll
    tables: int
    sealed: int  # tables whose secret is not yet out, so that only their chains and seats were checked
    standings: list[Standing]  # over the rounds that have ended


def path_of(round: Round, room: str) -> str:
    return f"round-{round.number:03}/table-{round.rooms.index(room) + 1:03}.jsonl"


def audit(file: IO[bytes], rulebooks: Rulebooks, score: Scorer) -> Findings:
    """Raises a Refusal that names the first fault."""
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise chain.fault(f"Unpacked, it is over the limit of {MAX_BYTES // 2**20} MiB.")
            return _Auditor(archive, rulebooks, score).run()
    # RuntimeError is for a password, and NotImplementedError, one of its kind, for an unknown compression.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError, ValueError) as error:
        raise chain.fault(f"The archive cannot be unpacked, so download it again. ({error})") from None


class _Auditor:
    def __init__(self, archive: zipfile.ZipFile, rulebooks: Rulebooks, score: Scorer) -> None:
        self._archive, self._rulebooks, self._score = archive, rulebooks, score
        self._tables = self._sealed = 0
        names = archive.namelist()
        if len(set(names)) < len(names):
            raise chain.fault("The archive holds two files of one name.")
        # Unpacked and packed again, it may have gained a folder.
        own = [name for name in names if name.rpartition("/")[2] == OWN_LOG]
        if len(own) != 1:
            raise chain.fault(f"This is not the archive of a gathering, which holds one {OWN_LOG}.")
        self._folder = own[0].removesuffix(OWN_LOG)

    def run(self) -> Findings:
        roll = self._roll()
        points = [self._round(round) for round in roll.rounds]
        return Findings(roll, self._tables, self._sealed, standings.standings(roll, points))

    def _roll(self) -> Roll:
        roll, before = None, None
        for number, line in chain.numbered(self._lines(OWN_LOG)):
            with _blaming(f"{OWN_LOG}, line {number}"):
                event = chain.next_event(before, line)
                if event.id is not None or event.draws or event.facts or isinstance(event.sealed, str):
                    raise chain.fault("A gathering's events have no id, draws, facts or sealed part.")
                if event.seq >= MAX_EVENTS:
                    raise chain.fault(f"The log is over the limit of {MAX_EVENTS:,} events.")
                roll, before = fold.replay(roll, event), event
        if roll is None:
            raise chain.fault(f"{OWN_LOG} holds no events.")
        return roll

    def _round(self, round: Round) -> Points:
        heads, deals, by_room = {head.room: head for head in round.heads}, set(), {}
        for room in round.kept_rooms:
            path = path_of(round, room)
            with _blaming(path):
                table = self._table(round, room, heads.get(room), path)
                if table is None:
                    continue
                deals.add(log.canonical(table.opening.setup))
                if len(deals) > 1:
                    raise chain.fault("This table's deal is not that of the round's others.")
                if room in heads:
                    by_room[room] = self._score(table)
                    seats = {chair.seat for chair in round.chairs.values() if chair.room == room}
                    if not seats <= set(table.seats.occupied):
                        raise chain.fault("The gathering has a member in a seat that this table has not.")
        return standings.points_of(round, by_room)

    def _table(self, round: Round, room: str, head: Head | None, path: str) -> Table | None:
        """At its head, if it has one. None if it keeps its secrets still."""
        audit, counted = Audit(self._rulebooks), None
        for _, table in audit.run(self._lines(path)):
            if head is None or table.seq == head.seq:
                counted = table
        verdict = audit.verdict
        if verdict.missing_rules:
            raise Refusal("unknown_rules", str(verdict.reason))
        if not verdict.sound:
            raise chain.fault(f"line {verdict.line}: {verdict.reason}")
        self._tables += 1
        self._sealed += verdict.sealed
        self._check_belongs(round, room, head, path)
        return counted

    def _check_belongs(self, round: Round, room: str, head: Head | None, path: str) -> None:
        reached = head is None
        for _, line in chain.numbered(self._lines(path)):
            event = log.from_line(line.decode())
            opening = event.room, event.action.get("rules"), event.action.get("commitment")
            if event.seq == 0 and opening != (room, round.rules, round.commitment):
                raise chain.fault("This is not the log of the room that the gathering names.")
            reached = reached or head == Head(room, event.seq, event.hash)
        if not reached:
            raise chain.fault("The log does not hold the event with which its round ended.")

    def _lines(self, path: str) -> Iterator[bytes]:
        try:
            file = self._archive.open(self._folder + path)
        except KeyError:
            raise chain.fault("It is missing from the archive.") from None
        with file:
            yield from chain.split_lines(iter(partial(file.read, 2**16), b""))


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{where}: {refusal.detail}") from None
