"""Background tasks that are kept alive and whose failures are seen."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from toadstool_games.rooms.errors import Unavailable

logger = logging.getLogger("toadstool.live")
_running: set[asyncio.Task[None]] = set()


def spawn(coroutine: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(_reported(coroutine))
    _running.add(task)
    task.add_done_callback(_running.discard)


def every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    """Do `work` now, and again `seconds` after each time it ends."""

    async def repeat() -> None:
        while True:
            await _reported(work())
            await asyncio.sleep(seconds)

    spawn(repeat())


async def _reported(work: Awaitable[None]) -> None:
    try:
        await work
    except Unavailable:
        pass  # already logged, and the next sweep tries again
    except Exception:
        logger.exception("A background task failed")
