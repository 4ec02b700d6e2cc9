"""Keeps several workers running on one port."""

import logging
import multiprocessing
import os
import signal
import socket
import tempfile
import threading
from ctypes import c_uint

from prometheus_client.multiprocess import mark_process_dead

from toadstool_config.server.worker import work
from toadstool_games.rooms.live.runtime import DRAIN_SECONDS

CHECK_SECONDS = 0.25
HUNG_SECONDS = 15
START_SECONDS = 120

logger = logging.getLogger("toadstool.supervisor")


class _Worker:
    def __init__(self, server_name: str, listener: socket.socket) -> None:
        context = multiprocessing.get_context("spawn")
        self._pulse = context.RawValue(c_uint)
        self._last_pulse = 0
        self._quiet_checks = 0
        self.process = context.Process(target=work, args=(server_name, listener, self._pulse))
        self.process.start()
        logger.info("Started worker %s", self.process.pid)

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


def supervise(server_name: str, listener: socket.socket, count: int) -> None:
    """Replace any worker that dies or hangs. On SIGTERM or SIGINT, let them all drain."""
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())

    with tempfile.TemporaryDirectory(prefix="toadstool-metrics-") as metrics_dir:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_dir
        workers = [_Worker(server_name, listener) for _ in range(count)]
        while not stopping.wait(CHECK_SECONDS):
            for index, worker in enumerate(workers):
                worker.kill_if_hung()
                if (code := worker.process.exitcode) is not None:
                    logger.warning("Worker %s ended with code %s; replacing it", worker.process.pid, code)
                    mark_process_dead(worker.process.pid)  # type: ignore[no-untyped-call]
                    workers[index] = _Worker(server_name, listener)
        listener.close()
        for worker in workers:
            worker.process.terminate()
        for worker in workers:
            worker.process.join(DRAIN_SECONDS + 5)
            worker.process.kill()
