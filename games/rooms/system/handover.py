"""Hands work from threads to the event loop, and wakes the loop once for all that is waiting.

`call_soon_threadsafe` writes to a socket each time, which also gives up the interpreter lock. The writer
would do that for every move of a batch.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")


class Handover:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._waiting: deque[Callable[[], object]] = deque()
        self._is_woken = False

    def post(self, work: Callable[[], object]) -> None:
        """From any thread. Work is done in the order in which it was posted."""
        self._waiting.append(work)
        if not self._is_woken:
            self._is_woken = True
            self._loop.call_soon_threadsafe(self._run)

    def _run(self) -> None:
        self._is_woken = False  # first, so that nothing posted from now on can be missed
        while self._waiting:
            self._loop.call_soon(self._waiting.popleft())


@lru_cache(maxsize=1)
def to(loop: asyncio.AbstractEventLoop) -> Handover:
    return Handover(loop)


async def result_of(future: Future[T]) -> T:
    """`asyncio.wrap_future`, except that cancelling it leaves the future alone."""
    done = asyncio.Event()
    handover = to(asyncio.get_running_loop())
    future.add_done_callback(lambda _: handover.post(done.set))
    await done.wait()
    return future.result()
