"""The isolation level and timeouts that each transaction sets, whatever the database's own defaults are."""

import threading
from typing import NamedTuple

_HAS_TRANSACTION_TIMEOUT = 17_00_00


class Terms(NamedTuple):
    lock_ms: int  # how long it waits for any one lock
    idle_ms: int  # how long it keeps its own locks if this process freezes or vanishes

    def sql(self, *, flushes: bool, server_version: int) -> str:
        # Each statement must see what was committed before the lock that it follows was granted.
        statements = [
            "SET TRANSACTION ISOLATION LEVEL READ COMMITTED",
            f"SET LOCAL lock_timeout = {self.lock_ms}",
            f"SET LOCAL idle_in_transaction_session_timeout = {self.idle_ms}",
            # Work may be slow, as a backup is. It is waits that are bounded, here and by the watchdog.
            "SET LOCAL statement_timeout = 0",
        ]
        if server_version >= _HAS_TRANSACTION_TIMEOUT:
            statements.append("SET LOCAL transaction_timeout = 0")
        if not self.idle_ms:
            statements += [f"SET LOCAL tcp_keepalives_{name} = {value}" for name, value in _KEEPALIVES]
        if not flushes:
            statements.append("SET LOCAL synchronous_commit = on")
        return "; ".join(statements)


# A migration or a backup takes as long as it takes, unless its host stops answering.
COMMAND = Terms(lock_ms=0, idle_ms=0)
_KEEPALIVES = (("idle", 10), ("interval", 3), ("count", 3))
# The admin's forms run the solver in mid-transaction.
SERVER = Terms(lock_ms=10_000, idle_ms=60_000)
# Every room's moves are behind the writer, so it comes back later rather than wait.
WRITER = Terms(lock_ms=100, idle_ms=5_000)

_process = COMMAND
_thread = threading.local()


def current() -> Terms:
    return getattr(_thread, "terms", _process)


def set_for_process(terms: Terms) -> None:
    global _process
    _process = terms


def set_for_thread(terms: Terms) -> None:
    _thread.terms = terms
