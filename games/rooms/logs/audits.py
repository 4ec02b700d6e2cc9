"""Runs the kernel's audit for the server, in the process pool."""

from toadstool.kernel import audit, reel
from toadstool.kernel.receipts import Receipt
from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import guard, registry
from toadstool_games.rooms.logs import store, tables
from toadstool_games.rooms.system import pool

TIME_LIMIT = 30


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
        return pool.run(reel.check_log, content, rulebooks, referees, receipt, seconds=TIME_LIMIT)
    except Refusal:
        raise
    except Exception as error:  # the audit answers for the rules' own errors, which leaves a view's
        raise guard.report(where, error) from error


def _stored_lines(room_id: str) -> list[bytes]:
    return [line.encode() for line in store.lines(room_id)]
