"""Keeps a board built that is written in TypeScript, or that needs a bundler for another reason."""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def has_watch_script(project: Path) -> bool:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return bool(json.loads((project / "package.json").read_bytes())["scripts"]["watch"])
    return False


@contextmanager
def npm_watch(project: Path) -> Iterator[bool]:
    """Runs `npm run watch` during the block. Gives False if there is no npm."""
    if (npm := shutil.which("npm")) is None:
        yield False
        return
    # esbuild stops when its input closes, so it ends even if this process is killed.
    command = [npm, "run", "--silent", "watch"]
    with subprocess.Popen(command, cwd=project, stdin=subprocess.PIPE, start_new_session=True) as process:
        try:
            yield True
        finally:
            if sys.platform == "win32":
                subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
            else:
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGTERM)
