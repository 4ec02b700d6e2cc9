"""Runs an author's code with a time limit, and says where it went wrong."""

import faulthandler
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any, TextIO, TypeVar

import django

import toadstool
from toadstool_games.rooms import guard
from toadstool_games.rooms.guard.calls import QUICK_SECONDS
from toadstool_games.rooms.guard.watchdog import OutOfTime, Timer

T = TypeVar("T")

SLOW_SECONDS = 30  # for dealing and for bots, which may think
GRACE_SECONDS = 1
STALL_SECONDS = 1

_OUR_CODE = (
    "<frozen ",
    *(
        f"{Path(file).parent}{os.sep}"
        for file in (__file__, toadstool.__file__, guard.__file__, django.__file__)
    ),
)
_last_words: TextIO | None = None


class TooSlow(Exception):
    pass


def write_last_words_to(file: TextIO) -> None:
    """Code that cannot be interrupted, as in `time.sleep`, ends this process. Its stack goes to `file`."""
    global _last_words
    _last_words = file


def timed(function: Callable[..., T], *arguments: Any, seconds: float = QUICK_SECONDS) -> T:
    """By default the limit is the one that a server gives the rules."""
    if _last_words:
        faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True, file=_last_words)
    try:
        return Timer(seconds, lambda *_: None).run(function, arguments)
    except OutOfTime as stopped:
        error = TooSlow(f"This was stopped after {seconds:g} s. Is it an endless loop?")
        raise error.with_traceback(stopped.__traceback__) from None
    finally:
        if _last_words:
            faulthandler.cancel_dump_traceback_later()


@contextmanager
def noting_slow_imports(note: Callable[[str], object]) -> Iterator[None]:
    """An import may rightly take long, so one that stalls is not stopped. `note` gets its stack."""
    thread, done = threading.get_ident(), threading.Event()

    def watch() -> None:
        place, since = None, time.monotonic()
        while not done.wait(0.1):
            frames = list(traceback.walk_stack(sys._current_frames()[thread]))
            module = next((frame for frame, _ in frames if frame.f_code.co_name == "<module>"), None)
            if module is not place:
                place, since = module, time.monotonic()
            elif (
                module
                and module.f_globals["__name__"] != "__main__"
                and time.monotonic() - since > STALL_SECONDS
            ):
                inside = takewhile(lambda each: each[0].f_code is not timed.__code__, frames)
                theirs = [each for each in inside if not each[0].f_code.co_filename.startswith(_OUR_CODE)]
                stack = "".join(traceback.StackSummary.extract(reversed(theirs)).format())
                why = f"This is still being imported. Is it an endless loop? It has {SLOW_SECONDS} s."
                note(f"Traceback (most recent call last):\n{stack}TooSlow: {why}")
                return

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()


def traceback_of(error: BaseException) -> str:
    """Without Toadstool's own frames, unless there are no others."""
    report = traceback.TracebackException.from_exception(error)
    theirs = [frame for frame in report.stack if not frame.filename.startswith(_OUR_CODE)]
    if theirs or isinstance(error, SyntaxError):
        report.stack = traceback.StackSummary.from_list(theirs)
    return "".join(report.format()).replace(f"{__name__}.", "")


def traceback_in(last_words: str) -> str:
    """The same for a process that was stuck. faulthandler lists the main thread last, deepest frame first."""
    frames = last_words.rpartition("(most recent call first):\n")[2].splitlines()
    timed_frames = takewhile(lambda frame: f'"{__file__}"' not in frame, frames)
    theirs = [frame for frame in timed_frames if not frame.partition('"')[2].startswith(_OUR_CODE)]
    lines = ["Traceback (most recent call last):", *reversed(theirs)]
    return "\n".join([*lines, "TooSlow: This was stuck, and was stopped."])
