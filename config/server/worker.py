"""One serving process."""

import gc
import os
import signal
import socket
from ctypes import c_uint
from importlib import import_module

from toadstool_games.rooms.system import addresses
from toadstool_games.rooms.system.pool_process import when_parent_dies

SERVERS = ("daphne", "uvicorn")
MOST_FILES = 2**20


def work(server_name: str, listener: socket.socket, pulse: c_uint) -> None:
    # A fork has the supervisor's handlers. Until the server sets its own, there is nothing to drain.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_DFL)
    from toadstool_config.asgi import application
    from toadstool_games.rooms.live import runtime

    runtime.show_life_in(pulse)
    addresses.listening_on(*listener.getsockname()[:2])
    when_parent_dies(lambda: os.kill(os.getpid(), signal.SIGTERM))
    allow_many_sockets()
    server = import_module(f"toadstool_config.server.{server_name}_server")
    import_module("toadstool_config.urls")
    # What is loaded by now lives for ever; keeping it out of collections shortens their pauses.
    gc.freeze()
    # One fan-out allocates more than the default 700 objects, which would soon set off a full collection.
    gc.set_threshold(25_000)
    server.serve(application, listener)


def allow_many_sockets() -> None:
    """macOS reports no ceiling, but has one, so ask for less until it agrees."""
    try:
        import resource
    except ImportError:  # Windows has no such limit
        return
    granted, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_FILES if ceiling == resource.RLIM_INFINITY else ceiling
    while wanted > granted != resource.RLIM_INFINITY:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
            return
        except (ValueError, OSError):
            wanted = wanted * 7 // 8
