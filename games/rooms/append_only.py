"""Database triggers that refuse to change or remove a row of a log.

SQLite drops triggers when a migration rebuilds their table: such a migration must call `remove` before, and
`install` after.
"""

from typing import NamedTuple

from django.db.backends.base.base import BaseDatabaseWrapper


class Guard(NamedTuple):
    name: str  # what its triggers' names begin with
    table: str
    rows: str  # what a refusal calls them
    unique: tuple[tuple[str, ...], ...] = ()  # the table's keys, other than `id`
    deletable: str = "FALSE"  # a condition on the row OLD

    def install(self, connection: BaseDatabaseWrapper) -> None:
        _execute(connection, self._sqlite() if connection.vendor == "sqlite" else self._postgresql())

    def remove(self, connection: BaseDatabaseWrapper) -> None:
        if connection.vendor == "sqlite":
            verbs = "update", "delete", "replace"
            _execute(connection, [f"DROP TRIGGER IF EXISTS {self.name}_no_{verb}" for verb in verbs])
        else:
            _execute(connection, [f"DROP FUNCTION IF EXISTS refuse_{self.name}_change() CASCADE"])

    def _sqlite(self) -> list[str]:
        name, table = self.name, self.table
        abort = f"BEGIN SELECT RAISE(ABORT, '{self.rows} are append-only'); END"
        keys = (" AND ".join(f"{column} = NEW.{column}" for column in key) for key in (("id",), *self.unique))
        clashes = " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE {key})" for key in keys)
        return [
            f"CREATE TRIGGER {name}_no_update BEFORE UPDATE ON {table} {abort}",
            f"CREATE TRIGGER {name}_no_delete BEFORE DELETE ON {table} WHEN NOT {self.deletable} {abort}",
            # INSERT OR REPLACE deletes a row without firing the trigger above.
            f"CREATE TRIGGER {name}_no_replace BEFORE INSERT ON {table} WHEN {clashes} {abort}",
        ]

    def _postgresql(self) -> list[str]:
        name, table, refuse = self.name, self.table, f"refuse_{self.name}_change()"
        return [
            # A restore drops the table, which leaves the function behind.
            f"""CREATE OR REPLACE FUNCTION {refuse} RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                IF TG_OP = 'DELETE' THEN IF {self.deletable} THEN RETURN OLD; END IF; END IF;
                RAISE integrity_constraint_violation USING MESSAGE = '{self.rows} are append-only'; END $$""",
            f"""CREATE TRIGGER {name}_no_change BEFORE UPDATE OR DELETE ON {table}
                FOR EACH ROW EXECUTE FUNCTION {refuse}""",
            f"""CREATE TRIGGER {name}_no_truncate BEFORE TRUNCATE ON {table}
                FOR EACH STATEMENT EXECUTE FUNCTION {refuse}""",
        ]


_EVENTS = Guard("event", "rooms_event", "events", (("room_id", "seq"), ("room_id", "seat", "action_id")))
_RECORD = Guard("record", "rooms_staffaction", "staff actions")
_PURGED = f"""EXISTS (SELECT 1 FROM {_RECORD.table}
                      WHERE deed = 'purge' AND kind = 'room' AND subject = OLD.room_id)"""


def install(connection: BaseDatabaseWrapper) -> None:
    """A room's events may be deleted once the record of what staff did says that the room is purged."""
    if _RECORD.table in connection.introspection.table_names():
        _EVENTS._replace(deletable=_PURGED).install(connection)
        _RECORD.install(connection)
    else:  # the first migrations run before there is a record
        _EVENTS.install(connection)


def remove(connection: BaseDatabaseWrapper) -> None:
    _EVENTS.remove(connection)
    _RECORD.remove(connection)


def _execute(connection: BaseDatabaseWrapper, statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
