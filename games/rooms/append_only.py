"""Database triggers that refuse to change or remove an event, or the record of what staff did.

There is one exception: a room's events may be deleted once that record says that the room is purged.

SQLite drops triggers when a migration rebuilds their table: such a migration must call `remove` before, and
`install` after.
"""

from django.db.backends.base.base import BaseDatabaseWrapper

_RECORD = "rooms_staffaction"
_PURGED = f"EXISTS (SELECT 1 FROM {_RECORD} WHERE deed = 'purge' AND kind = 'room' AND subject = OLD.room_id)"


def install(connection: BaseDatabaseWrapper) -> None:
    # The first migrations run before there is a record.
    recorded = _RECORD in connection.introspection.table_names()
    statements = _sqlite if connection.vendor == "sqlite" else _postgresql
    _execute(connection, statements(recorded))


def remove(connection: BaseDatabaseWrapper) -> None:
    if connection.vendor == "sqlite":
        names = [
            f"{row}_no_{verb}" for row in ("event", "record") for verb in ("update", "delete", "replace")
        ]
        _execute(connection, [f"DROP TRIGGER IF EXISTS {name}" for name in names])
    else:
        functions = [f"refuse_{row}_change()" for row in ("event", "record")]
        _execute(connection, [f"DROP FUNCTION IF EXISTS {function} CASCADE" for function in functions])


def _sqlite(recorded: bool) -> list[str]:
    abort = "BEGIN SELECT RAISE(ABORT, 'events are append-only'); END"
    unless_purged = f"WHEN NOT {_PURGED}" if recorded else ""
    events = [
        f"CREATE TRIGGER event_no_update BEFORE UPDATE ON rooms_event {abort}",
        f"CREATE TRIGGER event_no_delete BEFORE DELETE ON rooms_event {unless_purged} {abort}",
        # INSERT OR REPLACE deletes a row without firing the trigger above.
        f"""CREATE TRIGGER event_no_replace BEFORE INSERT ON rooms_event
            WHEN EXISTS (SELECT 1 FROM rooms_event WHERE id = NEW.id)
              OR EXISTS (SELECT 1 FROM rooms_event WHERE room_id = NEW.room_id AND seq = NEW.seq)
              OR EXISTS (SELECT 1 FROM rooms_event
                         WHERE room_id = NEW.room_id AND seat = NEW.seat AND action_id = NEW.action_id)
            {abort}""",
    ]
    abort = "BEGIN SELECT RAISE(ABORT, 'staff actions are append-only'); END"
    record = [
        f"CREATE TRIGGER record_no_update BEFORE UPDATE ON {_RECORD} {abort}",
        f"CREATE TRIGGER record_no_delete BEFORE DELETE ON {_RECORD} {abort}",
        f"""CREATE TRIGGER record_no_replace BEFORE INSERT ON {_RECORD}
            WHEN EXISTS (SELECT 1 FROM {_RECORD} WHERE id = NEW.id) {abort}""",
    ]
    return events + record if recorded else events


def _postgresql(recorded: bool) -> list[str]:
    if not recorded:
        return _postgresql_guard("event", "rooms_event", "events")
    exception = f"IF TG_OP = 'DELETE' THEN IF {_PURGED} THEN RETURN OLD; END IF; END IF;"
    return [
        *_postgresql_guard("event", "rooms_event", "events", exception),
        *_postgresql_guard("record", _RECORD, "staff actions"),
    ]


def _postgresql_guard(row: str, table: str, rows: str, exception: str = "") -> list[str]:
    return [
        f"""CREATE FUNCTION refuse_{row}_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {exception}
            RAISE integrity_constraint_violation USING MESSAGE = '{rows} are append-only'; END $$""",
        f"""CREATE TRIGGER {row}_no_change BEFORE UPDATE OR DELETE ON {table}
            FOR EACH ROW EXECUTE FUNCTION refuse_{row}_change()""",
        f"""CREATE TRIGGER {row}_no_truncate BEFORE TRUNCATE ON {table}
            FOR EACH STATEMENT EXECUTE FUNCTION refuse_{row}_change()""",
    ]


def _execute(connection: BaseDatabaseWrapper, statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
