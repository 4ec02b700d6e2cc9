"""Django's backend, changed so that each transaction sets its own isolation level and timeouts. Django
requires this module's name."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

from toadstool_games.rooms.system.postgresql import terms, watchdog

_TAKES_ROWS = re.compile(r"(INSERT|UPDATE|DELETE) |SELECT .* FOR NO KEY UPDATE")
_READS = re.compile(r"[\s(]*(SELECT|WITH)\b")
_DEFAULTS = """SELECT current_setting('synchronous_commit') <> 'off', EXISTS (
    SELECT FROM pg_settings
    WHERE name IN ('statement_timeout', 'transaction_timeout', 'lock_timeout') AND setting <> '0')"""
_TURNS_IN_THE_QUEUE = 3


class DatabaseWrapper(base.DatabaseWrapper):
    """Nothing is SET for a session: behind PgBouncer, the next transaction may run in another."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._execute_on_terms)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        session = self._borrow(conn_params, _TURNS_IN_THE_QUEUE)
        watchdog.guard(self, session)
        return session

    def _borrow(self, conn_params: dict[str, Any], tries: int) -> Any:
        """Takes a connection from the pool. One wait is short, so that an outage is reported promptly. If the
        database is only busy, it waits again."""
        watchdog.require_answers()
        try:
            return super().get_new_connection(conn_params)
        except PoolTimeout:
            if tries == 1 or not watchdog.is_answering():
                raise
        return self._borrow(conn_params, tries - 1)

    def chunked_cursor(self) -> Any:
        """A server-side cursor that outlived its transaction would be left in somebody else's session."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()

    def _configure_connection(self, session: Any) -> bool:
        session.flushes, session.has_timeouts = session.execute(_DEFAULTS).fetchone()
        super()._configure_connection(session)  # type: ignore[misc]
        return True

    def _close(self) -> None:
        watchdog.forget(self)
        super()._close()  # type: ignore[misc]

    def _start_transaction_under_autocommit(self) -> None:
        """`atomic` calls this in place of the driver's BEGIN, so the terms cost no round trip."""
        with self.wrap_database_errors:
            try:
                self.connection.execute(f"BEGIN; {self._terms()}")
            except self.Database.Error:
                with suppress(self.Database.Error):
                    self.connection.rollback()  # `atomic` does so only for what has begun well
                raise

    def _execute_on_terms(
        self, execute: Callable[..., Any], sql: Any, parameters: Any, many: bool, context: dict[str, Any]
    ) -> Any:
        """A statement outside `atomic` is a transaction too, as are statements that are sent together."""
        if self.in_atomic_block or many or not self._needs_terms(str(sql)):
            return execute(sql, parameters, many, context)
        cursor = execute(f"{self._terms()}; {sql}", parameters, many, context)
        while cursor.nextset():
            pass
        return cursor

    def _needs_terms(self, sql: str) -> bool:
        """A plain read needs them only if the database's own timeouts could cancel it."""
        return bool(_TAKES_ROWS.match(sql) or (self.connection.has_timeouts and _READS.match(sql)))

    def _terms(self) -> str:
        session = self.connection
        return terms.current().sql(flushes=session.flushes, server_version=session.info.server_version)
