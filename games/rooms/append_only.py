"""Database triggers that refuse to change or remove an event.

SQLite drops triggers when a migration rebuilds their table: such a migration must call `install` again.
"""

from django.db.backends.base.base import BaseDatabaseWrapper

_SQLITE_ABORT = "BEGIN SELECT RAISE(ABORT, 'events are append-only'); END"

_INSTALL = {
    "sqlite": [
        f"CREATE TRIGGER event_no_update BEFORE UPDATE ON rooms_event {_SQLITE_ABORT}",
        f"CREATE TRIGGER event_no_delete BEFORE DELETE ON rooms_event {_SQLITE_ABORT}",
        # INSERT OR REPLACE deletes a row without firing the trigger above.
        f"""CREATE TRIGGER event_no_replace BEFORE INSERT ON rooms_event
            WHEN EXISTS (SELECT 1 FROM rooms_event WHERE id = NEW.id)
              OR EXISTS (SELECT 1 FROM rooms_event WHERE room_id = NEW.room_id AND seq = NEW.seq)
              OR EXISTS (SELECT 1 FROM rooms_event
                         WHERE room_id = NEW.room_id AND seat = NEW.seat AND action_id = NEW.action_id)
            {_SQLITE_ABORT}""",
    ],
    "postgresql": [
        """CREATE FUNCTION refuse_event_change() RETURNS trigger LANGUAGE plpgsql AS $$
           BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'events are append-only'; END $$""",
        """CREATE TRIGGER event_no_change BEFORE UPDATE OR DELETE ON rooms_event
           FOR EACH ROW EXECUTE FUNCTION refuse_event_change()""",
        """CREATE TRIGGER event_no_truncate BEFORE TRUNCATE ON rooms_event
           FOR EACH STATEMENT EXECUTE FUNCTION refuse_event_change()""",
    ],
}
_REMOVE = {
    "sqlite": [f"DROP TRIGGER event_no_{verb}" for verb in ("update", "delete", "replace")],
    "postgresql": ["DROP FUNCTION refuse_event_change() CASCADE"],
}


def install(connection: BaseDatabaseWrapper) -> None:
    _execute(connection, _INSTALL[connection.vendor])


def remove(connection: BaseDatabaseWrapper) -> None:
    _execute(connection, _REMOVE[connection.vendor])


def _execute(connection: BaseDatabaseWrapper, statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
