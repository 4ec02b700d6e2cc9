"""Moves the platform's clock on, so that no test waits out a minute. Run as a script, it is `manage.py`."""

import os
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

from django.utils import timezone

from toadstool_games.rooms.system import clock, outages

COMMAND = [sys.executable, __file__]
FILE_NAME = "seconds-skipped"


def skip(server, seconds):
    """For a server that was started with COMMAND, and any that shares its data directory."""
    file, draft = server.data_dir / FILE_NAME, server.data_dir / f"{FILE_NAME}.new"
    draft.write_text(str(_skipped(file) + seconds))
    draft.replace(file)


def go_to(server, moment):
    skip(server, round(moment.timestamp() - time.time()) - _skipped(server.data_dir / FILE_NAME))


def _skipped(file):
    return int(file.read_text()) if file.exists() else 0


if __name__ == "__main__":
    from toadstool_config.cli import main

    real_now, record = clock.now, Path(os.environ["TOADSTOOL_DATA_DIR"]) / FILE_NAME
    clock.now = lambda: real_now() + 1000 * _skipped(record)
    timezone.now = lambda: datetime.fromtimestamp(clock.now() / 1000, UTC)
    outages.SHORTEST = 2**53  # a skip is not an outage
    main()
