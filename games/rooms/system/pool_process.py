"""What runs inside a process of the pool. It imports no Django, so it starts quickly."""

import _thread
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TypeVar

from toadstool_games.rooms.errors import Unavailable

T = TypeVar("T")

_ALARM = getattr(signal, "SIGALRM", signal.SIGABRT)  # Windows has no alarm, so a thread imitates another


class _OutOfTime(BaseException):
    """Not an Exception, so that the interrupted code cannot mistake it for one of its own."""


def begin(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    # Searches keep many small objects for long, and the collector would go through them again and again.
    gc.set_threshold(50_000, 1, 1)
    # Ctrl-C reaches the whole process group; the server decides when these end.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(_ALARM, _interrupt)
    when_parent_dies(lambda: os._exit(0))


def when_parent_dies(callback: Callable[[], object]) -> None:
    """A parent that gets SIGKILL cannot stop its children, so they watch it."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            callback()

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()


def run_limited(
    function: Callable[..., T], arguments: tuple[Any, ...], seconds: float, waited: float = 0
) -> T:
    try:
        with _alarm_after(seconds - waited):
            return function(*arguments)
    except _OutOfTime as error:  # as the cause, its traceback shows the line that it was on
        raise Unavailable("too_slow", f"The analysis took longer than its limit of {seconds:g} s.") from error


@contextmanager
def _alarm_after(seconds: float) -> Iterator[None]:
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    else:
        timer = threading.Timer(seconds, _thread.interrupt_main, [_ALARM])
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _interrupt(signal_number: int, frame: FrameType | None) -> None:
    raise _OutOfTime
