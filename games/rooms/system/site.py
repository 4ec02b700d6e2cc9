"""Names this site in Redis, so that sites which share a Redis server never hear each other.

Nothing that is stored or configured would do. A restored copy has the same rows and may have the same keys,
two sites can have equal URLs, and one site's workers can reach its database by different ones. So the name
is that of the running database, which no copy can have. It changes when that database is restarted.
"""

import os
import secrets
from contextlib import suppress
from functools import cache

from django.conf import settings
from django.db import connection
from filelock import FileLock

from toadstool_games.rooms.system.postgresql import watchdog

_NAME_LENGTH = 16


def name() -> str | None:
    """The same in all of a site's workers, or None until PostgreSQL has first answered. It never waits."""
    return watchdog.database_id() if connection.vendor == "postgresql" else _name_on_sqlite()


@cache
def _name_on_sqlite() -> str:
    """Each process holds a shared lock on the name's file. One that finds itself alone picks a new name."""
    import fcntl  # which Windows lacks; only a site with Redis asks for its name

    with FileLock(settings.DATA_DIR / "site.lock"):
        file = os.open(settings.DATA_DIR / "site", os.O_RDWR | os.O_CREAT, 0o600)
        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            os.write(file, secrets.token_hex(_NAME_LENGTH // 2).encode())
        fcntl.flock(file, fcntl.LOCK_SH)
        return os.pread(file, _NAME_LENGTH, 0).decode()
