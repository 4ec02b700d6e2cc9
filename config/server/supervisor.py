"""Keeps the workers running on one port, be there one or several."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from ctypes import c_uint
from typing import Any, TypeVar

from prometheus_client.multiprocess import mark_process_dead

from toadstool_config.server.worker import work
from toadstool_games.rooms.live.runtime import DRAIN_SECONDS
from toadstool_games.rooms.system.pool_process import when_parent_dies

CHECK_SECONDS = 0.25
HUNG_SECONDS = 15
START_SECONDS = 120

T = TypeVar("T")

logger = logging.getLogger("toadstool.supervisor")


class CannotStart(Exception):
    """A worker ended before any had served, so another would only do the same."""


class _Worker:
    def __init__(self, server_name: str, listener: socket.socket, *, is_alone: bool) -> None:
        # Several workers start afresh, as Prometheus looks for their shared folder when it is imported.
        context: Any = multiprocessing.get_context("fork" if is_alone and _can_fork() else "spawn")
        self._pulse = context.RawValue(c_uint)
        self._last_pulse = 0
        self._quiet_checks = 0
        self.process = context.Process(target=work, args=(server_name, listener, self._pulse))
        self.process.start()
        if not is_alone:
            logger.info("Started worker %s", self.process.pid)

    @property
    def has_served(self) -> bool:
        return bool(self._pulse.value)

    def kill_if_hung(self) -> None:
        """It counts checks and not time, so that a pause of the whole server is held against no worker."""
        pulse = self._pulse.value
        self._quiet_checks = self._quiet_checks + 1 if pulse == self._last_pulse else 0
        self._last_pulse = pulse
        limit = HUNG_SECONDS if pulse else START_SECONDS
        if self._quiet_checks * CHECK_SECONDS > limit:
            logger.warning("Worker %s has been hung for %s s; killing it", self.process.pid, limit)
            self._quiet_checks = 0
            self.process.kill()


def run_apart(function: Callable[[], T]) -> T:
    """Runs start-up work in a child, so that its threads and connections do not make forking unsafe."""
    if not _can_fork():
        return function()
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork"), _end_with_parent) as child:
        return child.submit(function).result()


def supervise(server_name: str, listener: socket.socket, count: int) -> None:
    """Replace any worker that dies or hangs. On SIGTERM or SIGINT, let them all drain."""
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())

    is_alone, has_served = count == 1, False
    with nullcontext() if is_alone else _shared_metrics():
        workers = [_Worker(server_name, listener, is_alone=is_alone) for _ in range(count)]
        try:
            while not stopping.wait(CHECK_SECONDS):
                has_served = has_served or any(worker.has_served for worker in workers)
                for index, worker in enumerate(workers):
                    worker.kill_if_hung()
                    if (code := worker.process.exitcode) is None or stopping.is_set():
                        continue
                    if code > 0 and not has_served:
                        raise CannotStart(f"The server could not start: its worker ended with code {code}.")
                    logger.warning("Worker %s ended with code %s; replacing it", worker.process.pid, code)
                    if not is_alone:
                        mark_process_dead(worker.process.pid)  # type: ignore[no-untyped-call]
                    workers[index] = _Worker(server_name, listener, is_alone=is_alone)
        finally:
            listener.close()
            for worker in workers:
                worker.process.terminate()
            for worker in workers:
                worker.process.join(DRAIN_SECONDS + 5)
                worker.process.kill()


def _can_fork() -> bool:
    """A fork need not load Django again. But it is unsafe on macOS, and would lose any other thread."""
    return sys.platform == "linux" and hasattr(os, "fork") and threading.active_count() == 1


def _end_with_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    when_parent_dies(lambda: os._exit(1))


@contextmanager
def _shared_metrics() -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix="toadstool-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        yield
