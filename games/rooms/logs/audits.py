"""Runs the kernel's audit for the server, in the process pool."""

from collections.abc import Callable
from typing import Any, TypeVar

from toadstool.kernel import audit, reel
from toadstool.kernel.receipts import Receipt
from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import errors, guard, registry
from toadstool_games.rooms.logs import store, tables
from toadstool_games.rooms.system import limits, pool

T = TypeVar("T")

TIME_LIMIT = 30


def run(check: Callable[..., T], *arguments: Any, seconds: float = TIME_LIMIT) -> T:
    """For a file that its sender could check themselves, if it is too much for the server."""
    try:
        return pool.run(check, *arguments, seconds=seconds)
    except errors.Unavailable as refusal:
        if refusal.code == "too_slow":
            raise too_slow(seconds) from None
        raise


def too_slow(seconds: float) -> errors.Unavailable:
    problem = f"Checking that took longer than this server's limit of {seconds:g} s."
    return errors.Unavailable("too_slow", f"{problem} {limits.VERIFY_IT}")


def audit_room(room_id: str) -> audit.Verdict:
    """Raises RulesChanged, rather than call the server's own log unsound, if only the rules disagree."""
    lines, referees = _stored_lines(room_id), registry.referees()
    verdict = pool.run(audit.verify, lines, registry.rulebooks(), None, referees, seconds=TIME_LIMIT)
    # With no rules, an audit finds fault only with the chain.
    if verdict.line and not pool.run(audit.verify, lines, {}, seconds=TIME_LIMIT).line:
        tables.current(room_id)
    return verdict


def check_room(room_id: str) -> bytes:
    last, version = store.last_event(room_id), str(store.last_event(room_id, 0).action["rules"])
    return _check(b"\n".join(_stored_lines(room_id)), None, guard.Where("view", version, room_id, last.seq))


def check_file(content: bytes, receipt: Receipt | None = None) -> bytes:
    """A CheckedLog, as JSON."""
    return _check(content, receipt, guard.Where("view", "of an uploaded log"))


def _check(content: bytes, receipt: Receipt | None, where: guard.Where) -> bytes:
    rulebooks, referees = registry.rulebooks(), registry.referees()
    try:
        return run(reel.check_log, content, rulebooks, referees, receipt)
    except Refusal:
        raise
    except Exception as error:  # the audit answers for the rules' own errors, which leaves a view's
        raise guard.report(where, error) from error


def _stored_lines(room_id: str) -> list[bytes]:
    return [line.encode() for line in store.lines(room_id)]
