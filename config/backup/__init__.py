"""One backup format for SQLite and PostgreSQL, so restoring is also the way to move between them."""
