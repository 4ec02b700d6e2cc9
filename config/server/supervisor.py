"""Keeps several workers running on one port."""

import logging
import multiprocessing
import os
import signal
import socket
import tempfile
import threading
from multiprocessing.process import BaseProcess

from prometheus_client.multiprocess import mark_process_dead

from config.server.worker import work
from games.rooms.live.runtime import DRAIN_SECONDS

CHECK_SECONDS = 0.25

logger = logging.getLogger("toadstool.supervisor")


def supervise(server_name: str, listener: socket.socket, count: int) -> None:
    """Replace any worker that dies. On SIGTERM or SIGINT, let them all drain."""
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())

    with tempfile.TemporaryDirectory(prefix="toadstool-metrics-") as metrics_dir:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_dir
        workers = [_start(server_name, listener) for _ in range(count)]
        while not stopping.wait(CHECK_SECONDS):
            for index, worker in enumerate(workers):
                if not worker.is_alive():
                    logger.warning("Worker %s ended with code %s; replacing it", worker.pid, worker.exitcode)
                    mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
                    workers[index] = _start(server_name, listener)
        listener.close()
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(DRAIN_SECONDS + 5)
            worker.kill()


def _start(server_name: str, listener: socket.socket) -> BaseProcess:
    worker = multiprocessing.get_context("spawn").Process(target=work, args=(server_name, listener))
    worker.start()
    logger.info("Started worker %s", worker.pid)
    return worker
