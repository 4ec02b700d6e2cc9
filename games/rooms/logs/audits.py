"""Runs the kernel's audit for the server, in the process pool."""

from games.kernel import audit, reel
from games.kernel.receipts import Receipt
from games.rooms import registry
from games.rooms.logs import store
from games.rooms.system import pool

TIME_LIMIT = 30


def audit_room(room_id: str) -> audit.Verdict:
    lines = _stored_lines(room_id)
    return pool.run(audit.verify, lines, registry.rulebooks(), None, registry.referees(), seconds=TIME_LIMIT)


def check_room(room_id: str) -> bytes:
    return check_file(b"\n".join(_stored_lines(room_id)))


def check_file(content: bytes, receipt: Receipt | None = None) -> bytes:
    """A CheckedLog, as JSON."""
    return pool.run(
        reel.check_log, content, registry.rulebooks(), registry.referees(), receipt, seconds=TIME_LIMIT
    )


def _stored_lines(room_id: str) -> list[bytes]:
    return [line.encode() for line in store.lines(room_id)]
