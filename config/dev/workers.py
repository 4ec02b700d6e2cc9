"""Starts and ends worker processes, for the server."""

import multiprocessing
import os
import threading
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

from toadstool_config.dev.limits import traceback_in
from toadstool_config.dev.script import Command, Position, Reply

_SPAWN = multiprocessing.get_context("spawn")


class Replaced(Exception):
    """A file was saved while the worker was busy."""


class Workers:
    """One worker has the game loaded. A spare has imported the libraries, and waits to take over."""

    def __init__(self, name: str, folder: Path) -> None:
        # A killed worker leaves its pool's semaphores to Python's tracker, which frees them noisily.
        filters = [os.environ.get("PYTHONWARNINGS"), "ignore:resource_tracker"]
        os.environ["PYTHONWARNINGS"] = ",".join(filter(None, filters))
        self._name, self._folder = name, folder
        self._lock = threading.Lock()
        self._current: _Worker | None = None
        self._spare: _Worker | None = None
        self.closed = False

    def ask(self, position: Position | None, command: Command, on_stall: Callable[[str], object]) -> Reply:
        """One caller at a time. `on_stall` gets the stack of an import that is taking long."""
        with self._lock:
            if self.closed:
                raise Replaced
            if self._current is None:
                self._current, self._spare = self._spare or _Worker(self._name, self._folder), None
            worker = self._current
        try:
            worker.pipe.send((position, command))
            while not isinstance(reply := worker.pipe.recv(), Reply):
                on_stall(reply)
                self._start_spare()
        except (EOFError, OSError):
            with self._lock:
                if self._current is not worker:
                    raise Replaced from None
                self._current = None
            reply = Reply(crash=worker.cause_of_death())
        self._start_spare()
        return reply

    def _start_spare(self) -> None:
        """Not sooner, or it would compete with the worker that the author is waiting for."""
        with self._lock:
            if self._spare is None and not self.closed:
                self._spare = _Worker(self._name, self._folder)

    def replace(self) -> None:
        """Any thread may call this at any time."""
        with self._lock:
            if self._current:
                self._current.kill()
            self._current = None

    def close(self) -> None:
        with self._lock:
            self.closed = True
            if self._spare:
                self._spare.kill()
        self.replace()


class _Worker:
    def __init__(self, name: str, folder: Path) -> None:
        self.pipe, theirs = _SPAWN.Pipe()
        self._last_words = folder / f"{uuid.uuid4().hex}.txt"
        self._process = _SPAWN.Process(target=_work, args=(theirs, name, folder, self._last_words))
        self._process.start()
        theirs.close()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()

    def cause_of_death(self) -> str:
        self.kill()
        stacks = self._last_words.read_text(errors="replace") if self._last_words.exists() else ""
        ended = f"The game's process ended, with the exit code {self._process.exitcode}."
        return traceback_in(stacks) if stacks else ended


def _work(*arguments: Any) -> None:
    from toadstool_config.dev import worker  # the server itself has no use for all that this imports

    worker.main(*arguments)
