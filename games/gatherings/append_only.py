"""The database refuses to change or remove an entry."""

from toadstool_games.rooms.append_only import Guard

_ENTRIES = Guard("entry", "gatherings_entry", "entries", unique=(("gathering_id", "seq"),))
install, remove = _ENTRIES.install, _ENTRIES.remove
