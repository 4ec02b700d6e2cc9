"""Stops code that runs for too long, on whichever thread it is.

Signals reach only the main thread, and handing each call to another thread or process would cost more than
the rules do. So a call just notes that it has begun, and one thread raises an exception in any that overruns.
"""

import ctypes
import gc
import sys
import threading
import time
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

T = TypeVar("T")

TICK_SECONDS = 0.1
GRACE_TICKS = 4  # for an interrupted call to end, before it counts as stranded

# Time in these modules is spent waiting for the database or the process pool, which have their own limits.
_SERVER_MODULES = ("django.db.", "toadstool_games.rooms.system.")


class OutOfTime(BaseException):
    """Not an Exception, so that the interrupted code cannot mistake it for one of its own."""


class Timer:
    """It counts the watchdog's ticks, so that a pause of the whole process is held against no call."""

    __slots__ = ("is_stranded", "on_stranded", "outer", "restarts", "ticks", "ticks_left")

    def __init__(self, seconds: float, on_stranded: Callable[["Timer", str], object]) -> None:
        """`on_stranded` gets the stack of a call that ignores the exception, as one does in `time.sleep`."""
        self.ticks = self.ticks_left = round(seconds / TICK_SECONDS)
        self.restarts = 0
        self.on_stranded = on_stranded
        self.is_stranded = False
        self.outer: Timer | None = None

    def run(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        """Raises OutOfTime if this timer runs out, or one that it is nested in."""
        if _start_once.acquire(blocking=False):
            threading.Thread(target=_watch, name="game-watchdog", daemon=True).start()
        thread = threading.get_ident()
        self.outer = _timers.get(thread)
        try:
            try:
                _timers[thread] = self
                return function(*arguments)
            finally:
                self._stop(thread)
        except OutOfTime:
            self._stop(thread)  # the exception may have arrived during the first attempt
            raise

    def _stop(self, thread: int) -> None:
        with _lock:
            if self.outer:
                _timers[thread] = self.outer
            else:
                _timers.pop(thread, None)


_timers: dict[int, Timer] = {}  # the innermost of each thread
_lock = threading.Lock()
_start_once = threading.Lock()


def restart() -> None:
    """Gives this thread's innermost timer its whole time again."""
    timer = _timers[threading.get_ident()]
    timer.ticks_left = timer.ticks
    timer.restarts += 1


def _watch() -> None:
    while True:
        time.sleep(TICK_SECONDS)
        # With the lock held no call can end, so an exception cannot land in the code that follows it.
        with _lock:
            if timers := _timers.copy():
                frames = _current_frames()
                for thread, timer in timers.items():
                    _tick(thread, timer, frames[thread])
                del frames


def _tick(thread: int, innermost: Timer, frame: FrameType) -> None:
    stack = _inside_timer(frame)
    if any(each.f_globals.get("__name__", "").startswith(_SERVER_MODULES) for each, _ in stack):
        return
    timers = [innermost]
    while outer := timers[-1].outer:
        timers.append(outer)
    for timer in timers:
        timer.ticks_left -= 1
    ticks_over = -min(timer.ticks_left for timer in timers)
    if ticks_over > 0:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(OutOfTime))
    if ticks_over == GRACE_TICKS:
        innermost.is_stranded = True
        lines = "".join(traceback.StackSummary.extract(reversed(stack)).format())
        threading.Thread(target=innermost.on_stranded, args=[innermost, lines], daemon=True).start()


def _inside_timer(frame: FrameType) -> list[tuple[FrameType, int]]:
    """The frames of the innermost timed call, with their line numbers, deepest first."""
    stack = []
    for each, line in traceback.walk_stack(frame):
        if each.f_code is Timer.run.__code__:
            break
        stack.append((each, line))
    return stack


def _current_frames() -> dict[int, FrameType]:
    """In Python 3.11, a garbage collection during this call can deadlock (CPython's gh-106883)."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        return sys._current_frames()
    finally:
        if was_enabled:
            gc.enable()
