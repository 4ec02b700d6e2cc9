"""Checks a log from anywhere: its chain, then its actions and facts by the rules, then its draws.
A game's referee also solves again what the server supplied."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Literal

import msgspec

from toadstool.kernel import chance, sealing
from toadstool.kernel.actions import Reveal, read_recorded, shape_of
from toadstool.kernel.chain import Chain, fault, numbered
from toadstool.kernel.differences import first_difference, in_recorded_order, unknown_name
from toadstool.kernel.log import Event
from toadstool.kernel.referee import Claim, Referee, Referees, in_words
from toadstool.kernel.refusal import Refusal, Unknown
from toadstool.kernel.rules import Action, AnyRules, Close, GameRules, Secrets, players_of
from toadstool.kernel.seats import Seats
from toadstool.kernel.table import Rerun, Rulebooks, Table, read_opening, rerun, rules_of, seats_after

Line = tuple[int, Event]  # its number in the file, from 1

CANNOT_CHECK = "Cannot check: upgrade Toadstool, or install or upgrade the game."

_REASONS = {
    "ending": "The game had ended, so the close that reveals its secret should come next.",
    "action": "The action holds fields that the rules would not have recorded.",
    "facts": "The recorded facts are not what the rules give for this action.",
    "draws": "The event records draws that the rules did not use.",
}


class Verdict(msgspec.Struct, frozen=True):
    sound: bool
    events: int  # how many were sound
    head: str | None
    draws: Literal["none", "sealed", "checked"]  # sealed: the room is open, so its secret is not yet known
    line: int | None  # the first bad line, from 1
    reason: str | None
    rules: str | None = None  # the version that event 0 names
    # The game seals values and is not over, so only its chain and its seats were checked.
    sealed: bool = False
    # If that is why it cannot be checked: the version of the rules, which is not installed.
    missing_rules: str | None = None
    # What the server supplied, such as a grade, in words: found to be right, and not checked.
    solved: list[str] = []
    trusted: list[str] = []
    # The log is neither sound nor unsound, as it has a format, version or field that is not known here.
    cannot_check: bool = False


class _Unsound(Exception):
    def __init__(self, line: int, reason: str) -> None:
        self.line = line
        self.reason = reason


class _Unchecked(Exception):
    """Its message is the reason."""


class Audit:
    """Feed it a log through `run`, then read its `verdict`. It keeps one table and a few bytes an event,
    except that a sealed log's events must wait for the secret at its end."""

    def __init__(
        self, rulebooks: Rulebooks, expected_head: str | None = None, referees: Referees | None = None
    ) -> None:
        self._rulebooks = rulebooks
        self._expected_head = expected_head
        self._referees = referees or {}
        self._referee = Referee()
        self._claims: Counter[Claim] = Counter()
        self._version: str | None = None
        self._secret: bytes | None = None
        self._table: Table | None = None
        self._sound: Event | None = None  # the last event that passed all that can be checked
        self._sealed = False
        self._unchecked: str | None = None
        self._lacks_rules = False
        self._draws = array("q")
        self._draw_lines = array("q")
        self._fault: _Unsound | None = None

    def run(self, lines: Iterable[bytes]) -> Iterator[tuple[Event, Table]]:
        """Yields each event that the rules agree with, and the table after it. Stops at the first fault."""
        chained = self._chained(lines)
        try:
            try:
                for number, event in self._replayable(chained):
                    with _at_line(number), _unless_the_game_fails():
                        self._table = self._rerun(number, event)
                    self._sound = event
                    yield event, self._table
            except _Unchecked as unchecked:
                self._unchecked = str(unchecked)
                # A broken chain is unsound under any rules.
                with suppress(_Unchecked):
                    for _, event in chained:
                        self._sound = event
        except _Unsound as unsound:
            self._fault = unsound

    @property
    def verdict(self) -> Verdict:
        last, unsound, unchecked = self._sound, self._fault, self._unchecked
        revealed = self._table is not None and self._table.revealed
        return Verdict(
            sound=unsound is None and unchecked is None,
            events=last.seq + 1 if last else 0,
            head=last.hash if last else None,
            draws="checked"
            if self._draws and revealed
            else "sealed"
            if self._draws or self._sealed
            else "none",
            line=unsound.line if unsound else None,
            reason=unsound.reason if unsound else unchecked,
            rules=self._version,
            sealed=self._sealed,
            missing_rules=self._version if self._lacks_rules and not unsound else None,
            solved=in_words(self._claims, solved=True),
            trusted=in_words(self._claims, solved=False),
            cannot_check=unchecked is not None and not unsound,
        )

    def _chained(self, lines: Iterable[bytes]) -> Iterator[Line]:
        links, number, event = Chain(), 1, None
        try:
            for number, line in numbered(lines):
                with _at_line(number):
                    event = links.follow(line)
                yield number, event
        except Refusal as refusal:  # of the file itself, which may hold no log at all
            raise _Unsound(number + 1 if event else 1, refusal.detail) from None
        if event is None:
            raise _Unsound(number, "The file holds no events.")
        if self._expected_head not in (None, event.hash):
            raise _Unsound(number, f"The log ends at {event.hash}, which is not the expected head.")

    def _replayable(self, lines: Iterator[Line]) -> Iterator[Line]:
        """The lines that can be replayed: all of them, unless the log is sealed and never reveals its
        secret."""
        number, first = next(lines)
        lines, opening = chain([(number, first)], lines), read_opening(first)
        self._version = opening.rules
        try:
            rules = rules_of(opening, self._rulebooks)
        except Unknown as refusal:
            self._lacks_rules, self._sound = True, first
            raise _Unchecked(refusal.detail) from None
        except Refusal as refusal:
            raise _Unsound(number, refusal.detail) from None
        if secrets := sealing.secrets_of(rules):
            yield from self._once_revealed(lines, rules, secrets, opening.commitment)
        yield from lines

    def _once_revealed(
        self, lines: Iterator[Line], rules: AnyRules, secrets: Secrets, commitment: str
    ) -> list[Line]:
        """The lines up to the `close`, or none if there is none."""
        self._sealed, seats, waiting = True, Seats(), []
        for number, event in lines:
            waiting.append((number, event))
            with _at_line(number):
                size = sealing.size_of(secrets, event, begins=isinstance(rules, GameRules))
                if len(sealing.ciphertext(event)) != sealing.TAG_BYTES + size:
                    raise fault("The sealed part is not of the size that the rules fix.")
                action = _public_action(rules, event)
                seats = seats_after(seats, event.seat, action, players_of(rules).most)
                if isinstance(action, Close | Reveal):
                    self._secret = _revealed(action.secret, commitment)
                    self._sealed, self._sound = False, None
                    return waiting
            self._sound = event
        return []

    def _rerun(self, number: int, event: Event) -> Table:
        before = self._table
        again = self._by_the_rules(before, event)
        table, action, _, whole = again
        if difference := first_difference(before, again):
            if name := unknown_name(again):
                raise Unknown("unknown_field", f"The installed {table.rules.version} has no {name[:40]!r}.")
            raise fault(_REASONS[difference.part])
        if table.seal and table.seal.close(whole, action, in_recorded_order(again)).sealed != event.sealed:
            raise fault("The sealed part is not what the rules give for this action.")
        self._draws.extend(whole.draws)
        self._draw_lines.extend([number] * len(whole.draws))
        if isinstance(action, Close | Reveal):
            self._check_draws(_revealed(action.secret, table.opening.commitment))
        self._check_claims(before, table, action)
        return table

    def _by_the_rules(self, before: Table | None, event: Event) -> Rerun:
        try:
            return rerun(before, event, self._rulebooks, self._secret)
        except Unknown:
            raise
        except Refusal as refusal:
            raise fault(f"The rules refuse this event: {refusal.detail}") from None

    def _check_claims(self, before: Table | None, table: Table, action: Action) -> None:
        if before is None:
            self._referee = self._referees.get(table.rules.version, Referee)()
        if before and before.begun:
            self._claims.update(self._referee.answer(before.state, action))
        elif table.begun:
            self._claims.update(self._referee.opening(table.state))

    def _check_draws(self, secret: bytes) -> None:
        for number, (recorded, line) in enumerate(zip(self._draws, self._draw_lines, strict=True)):
            if chance.draw(secret, number) != recorded:
                raise _Unsound(line, f"Draw {number} is not the one that the revealed secret gives.")


def verify(
    lines: Iterable[bytes],
    rulebooks: Rulebooks,
    expected_head: str | None = None,
    referees: Referees | None = None,
) -> Verdict:
    audit = Audit(rulebooks, expected_head, referees)
    for _ in audit.run(lines):
        pass
    return audit.verdict


def _public_action(rules: AnyRules, event: Event) -> Action:
    """As much of an action as can be read while it may have sealed fields."""
    if event.seq == 0 or (event.id is not None and shape_of(rules, event.action).sealed):
        return Action()
    return read_recorded(rules, event)


def _revealed(given: str, commitment: str) -> bytes:
    try:
        secret = bytes.fromhex(given)
    except ValueError:
        raise fault("The revealed secret is not hexadecimal.") from None
    if chance.commitment(secret) != commitment:
        raise fault("The revealed secret does not match the commitment in event 0.")
    return secret


@contextmanager
def _unless_the_game_fails() -> Iterator[None]:
    """A bug in the rules or their referee says nothing about the log."""
    try:
        yield
    except (Refusal, _Unsound):
        raise
    except Exception as error:
        raise Unknown("game_fault", f"The installed rules failed with {type(error).__name__}.") from error


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except Unknown as refusal:
        raise _Unchecked(f"Line {number}: {refusal.detail}") from None
    except Refusal as refusal:
        raise _Unsound(number, refusal.detail) from None
