"""The database, the clock, limits and processes. Nothing here knows a room."""
