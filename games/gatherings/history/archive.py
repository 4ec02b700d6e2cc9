"""One ZIP file of a gathering's log and its tables', and the audit of it, a round at a time."""

import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any, NamedTuple

from toadstool.kernel import chain, log
from toadstool.kernel.audit import Audit
from toadstool.kernel.referee import Claim, Referee, Referees
from toadstool.kernel.refusal import Refusal, Unknown
from toadstool.kernel.rules import Action
from toadstool.kernel.table import Rulebooks, Table
from toadstool_games.gatherings.history import fold
from toadstool_games.gatherings.history.actions import FORMATS, Head
from toadstool_games.gatherings.history.roll import Roll, Round

OWN_LOG = "gathering.jsonl"
MAX_BYTES = 256 * 2**20  # unpacked
MAX_EVENTS = 20_000


class Played(NamedTuple):
    """A table as it was when its round ended."""

    table: Table
    actions: set[tuple[int, str]]  # each seat with each type of action that it had sent


class Findings(NamedTuple):
    """Of one round."""

    tables: int
    sealed: int  # tables whose secret is not yet out, so that only their chains and seats were checked
    claims: Counter[Claim]
    played: dict[str, Played]  # by room


def path_of(round: Round, room: str) -> str:
    return f"round-{round.number:03}/table-{round.rooms.index(room) + 1:03}.jsonl"


def read_roll(file: IO[bytes]) -> Roll:
    """Audits the gathering's own log. This and `audit_round` raise a Refusal that names the first fault."""
    with _opened(file) as archive:
        return _Logs(archive).roll()


def audit_round(file: IO[bytes], round: Round, rulebooks: Rulebooks, referees: Referees) -> Findings:
    with _opened(file) as archive:
        return _RoundAuditor(_Logs(archive), rulebooks, referees).run(round)


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise chain.fault(f"Unpacked, it is over the limit of {MAX_BYTES // 2**20} MiB.")
            # Python unpacks the other kinds with no bound on memory.
            if {entry.compress_type for entry in archive.infolist()} - {
                zipfile.ZIP_STORED,
                zipfile.ZIP_DEFLATED,
            }:
                raise chain.fault(
                    "It was packed again with an unusual compression. Use the usual one, Deflate."
                )
            yield archive
    # RuntimeError is for a password.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise chain.fault(f"The archive cannot be unpacked, so download it again. ({error})") from None


class _RoundReferee(Referee):
    """A round's tables have one deal, so it is solved once."""

    def __init__(self, referee: Referee, claims: Counter[Claim]) -> None:
        self._referee, self._claims, self._has_opened = referee, claims, False

    def opening(self, state: Any) -> Iterable[Claim]:
        if not self._has_opened:
            self._has_opened = True
            self._claims.update(self._referee.opening(state))
        return ()

    def answer(self, state: Any, action: Action) -> Iterable[Claim]:
        self._claims.update(self._referee.answer(state, action))
        return ()


class _Logs:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        names = archive.namelist()
        if len(set(names)) < len(names):
            raise chain.fault("The archive holds two files of one name.")
        # Unpacked and packed again, it may have gained a folder.
        own = [name for name in names if name.rpartition("/")[2] == OWN_LOG]
        if len(own) != 1:
            raise chain.fault(f"This is not the archive of a gathering, which holds one {OWN_LOG}.")
        self._folder = own[0].removesuffix(OWN_LOG)

    def roll(self) -> Roll:
        roll, before = None, None
        for number, line in chain.numbered(self.lines(OWN_LOG)):
            with _blaming(f"{OWN_LOG}, line {number}"):
                event = chain.next_event(before, line, formats=FORMATS)
                if event.id is not None or event.draws or event.facts or isinstance(event.sealed, str):
                    raise chain.fault("A gathering's events have no id, draws, facts or sealed part.")
                if event.seq >= MAX_EVENTS:
                    raise chain.fault(f"The log is over the limit of {MAX_EVENTS:,} events.")
                roll, before = fold.replay(roll, event), event
        if roll is None:
            raise chain.fault(f"{OWN_LOG} holds no events.")
        return roll

    def lines(self, path: str) -> Iterator[bytes]:
        try:
            file = self._archive.open(self._folder + path)
        except KeyError:
            raise chain.fault("It is missing from the archive.") from None
        with file:
            yield from chain.split_lines(iter(partial(file.read, 2**16), b""))


class _RoundAuditor:
    def __init__(self, logs: _Logs, rulebooks: Rulebooks, referees: Referees) -> None:
        self._logs, self._rulebooks, self._referees = logs, rulebooks, referees
        self._claims: Counter[Claim] = Counter()
        self._tables = self._sealed = 0

    def run(self, round: Round) -> Findings:
        played = {each.table.room: each for each in self._round(round)}
        return Findings(self._tables, self._sealed, self._claims, played)

    def _round(self, round: Round) -> Iterator[Played]:
        """Its tables that count."""
        heads, deals = {head.room: head for head in round.heads}, set()
        referee = _RoundReferee(self._referees.get(round.rules, Referee)(), self._claims)
        for room in round.kept_rooms:
            with _blaming(path_of(round, room)):
                table, actions = self._table(round, room, heads.get(room), referee)
                if table is None:
                    continue
                deals.add(log.canonical(table.opening.setup))
                if len(deals) > 1:
                    raise chain.fault("This table's deal is not that of the round's others.")
                if room in heads:
                    seats = {chair.seat for chair in round.chairs.values() if chair.room == room}
                    if not seats <= set(table.seats.occupied):
                        raise chain.fault("The gathering has a member in a seat that this table has not.")
                    yield Played(table, actions)

    def _table(
        self, round: Round, room: str, head: Head | None, referee: Referee
    ) -> tuple[Table | None, set[tuple[int, str]]]:
        """A table's state at the head that the gathering recorded for it, if there is one. None while the
        game still keeps secrets."""
        path, counted, actions = path_of(round, room), None, set()
        audit = Audit(self._rulebooks, referees={round.rules: lambda: referee})
        for event, table in audit.run(self._logs.lines(path)):
            if head is None or table.seq <= head.seq:
                counted = table
                actions.add((event.seat, event.action["type"]))
        verdict = audit.verdict
        if verdict.cannot_check:
            raise Unknown("cannot_check", str(verdict.reason))
        if not verdict.sound:
            raise chain.fault(f"line {verdict.line}: {verdict.reason}")
        self._tables += 1
        self._sealed += verdict.sealed
        self._check_belongs(round, room, head, path)
        return counted, actions

    def _check_belongs(self, round: Round, room: str, head: Head | None, path: str) -> None:
        reached = head is None
        for _, line in chain.numbered(self._logs.lines(path)):
            event = log.from_line(line.decode())
            opening = event.room, event.action.get("rules"), event.action.get("commitment")
            if event.seq == 0 and opening != (room, round.rules, round.commitment):
                raise chain.fault("This is not the log of the room that the gathering names.")
            reached = reached or head == Head(room, event.seq, event.hash)
        if not reached:
            raise chain.fault("The log does not hold the event with which its round ended.")


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(refusal.code, f"{where}: {refusal.detail}") from None
