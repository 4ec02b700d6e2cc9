"""For a game's own management commands."""

from toadstool_games.rooms.system import startup


def prepare_database() -> None:
    """Migrate, and load each game's content, so that a command works before the first `serve`."""
    startup.prepare()
