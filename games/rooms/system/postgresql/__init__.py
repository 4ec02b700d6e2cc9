"""A Django database backend: PostgreSQL, with no state in the session and no wait without end."""
