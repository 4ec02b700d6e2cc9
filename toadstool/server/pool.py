"""Slow work, such as solving or dealing, done in another process so that no move waits for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any, TypeVar

from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.system import database, pool

T = TypeVar("T")


def run(
    function: Callable[..., T],
    *arguments: Any,
    seconds: float = 10,
    background: bool = False,
    key: str | None = None,
    queue: bool = True,
) -> T:
    """Call `function(*arguments)` in a worker process, and return its result.

    The function must be pure, need no Django, and be defined at the top level of a module. Raises
    `Unavailable` if the pool is full, or if there is no result within `seconds`.

    Calls that overlap share one run if they have the same arguments, or the same `key`. Work that nobody is
    waiting for should be `background`. While a room is being opened, the work waits in a line whose length
    the player is shown, and `open` is then called again. With `queue=False` it goes ahead at once.
    """
    return pool.run(function, *arguments, seconds=seconds, background=background, key=key, queue=queue)


@contextmanager
def holding(lock: Lock, *, seconds: float | None = None) -> Iterator[None]:
    """`with lock`, for a lock that is held during `run`. Raises `Unavailable` after waiting `seconds`.

    A thread gives up its database connection while it waits, so that the holder can always get one.
    """
    database.release()
    if not lock.acquire(timeout=-1 if seconds is None else seconds):
        raise Unavailable("busy", "The server is busy with work that came first. Try again in a moment.")
    try:
        yield
    finally:
        lock.release()
