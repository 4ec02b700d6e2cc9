"""Database triggers that refuse to change or remove an entry, as rooms have for their events.

SQLite drops triggers when a migration rebuilds their table: such a migration must call `install` again.
"""

from django.db.backends.base.base import BaseDatabaseWrapper

_WHEN = {
    "update": "BEFORE UPDATE ON gatherings_entry",
    "delete": "BEFORE DELETE ON gatherings_entry",
    "replace": """BEFORE INSERT ON gatherings_entry WHEN EXISTS (
                  SELECT 1 FROM gatherings_entry
                  WHERE id = NEW.id OR (gathering_id = NEW.gathering_id AND seq = NEW.seq))""",
}
_INSTALL = {
    "sqlite": [
        f"CREATE TRIGGER entry_no_{verb} {when} BEGIN SELECT RAISE(ABORT, 'entries are append-only'); END"
        for verb, when in _WHEN.items()
    ],
    "postgresql": [
        # A restore drops the table, which leaves the function behind.
        """CREATE OR REPLACE FUNCTION refuse_entry_change() RETURNS trigger LANGUAGE plpgsql AS $$
           BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'entries are append-only'; END $$""",
        """CREATE TRIGGER entry_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON gatherings_entry
           FOR EACH STATEMENT EXECUTE FUNCTION refuse_entry_change()""",
    ],
}
_REMOVE = {
    "sqlite": [f"DROP TRIGGER entry_no_{verb}" for verb in _WHEN],
    "postgresql": ["DROP FUNCTION refuse_entry_change() CASCADE"],
}


def install(connection: BaseDatabaseWrapper) -> None:
    with connection.cursor() as cursor:
        for statement in _INSTALL[connection.vendor]:
            cursor.execute(statement)


def remove(connection: BaseDatabaseWrapper) -> None:
    with connection.cursor() as cursor:
        for statement in _REMOVE[connection.vendor]:
            cursor.execute(statement)
