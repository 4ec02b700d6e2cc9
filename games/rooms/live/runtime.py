"""A serving process's life: starting its timers, and draining before it stops."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_uint
from functools import cache, partial

from django.conf import settings

from toadstool.game import Game
from toadstool_games.rooms import gathering_hooks, registry
from toadstool_games.rooms.bots import waking
from toadstool_games.rooms.live.hub import hub
from toadstool_games.rooms.system import database, pool, scheduler, tasks, waiting_line
from toadstool_games.rooms.writing import timers, writer

DRAIN_SECONDS = 10
UPKEEP_SECONDS = 3
PULSE_SECONDS = 0.5

_in_flight = 0
_draining = False
_pulse = c_uint()


@cache
def start() -> None:
    """Call it from the event loop. Only the first call does anything."""
    database.start_serving()
    tasks.every(PULSE_SECONDS, _beat)
    hub.start()
    waking.start()
    gathering_hooks.current.start()
    scheduler.add(timers.schedule)
    scheduler.start()
    if settings.BACKGROUND_WORK:
        for game in registry.games():
            tasks.every(UPKEEP_SECONDS, partial(_upkeep, game))


def show_life_in(pulse: c_uint) -> None:
    """Keeps this counter rising while both the event loop and the writer make progress, so that the
    supervisor can detect a hang."""
    global _pulse
    _pulse = pulse


@contextmanager
def in_flight() -> Iterator[None]:
    """Marks a request or action that a drain should let finish."""
    global _in_flight
    _in_flight += 1
    try:
        yield
    finally:
        _in_flight -= 1


def is_draining() -> bool:
    return _draining


def relay_status() -> str:
    return "off" if hub.relay is None else "up" if hub.relay.healthy else "down"


async def drain() -> None:
    """Finish what has begun, then ask every socket to reconnect. The server has stopped listening by now."""
    global _draining
    _draining = True
    scheduler.stop()
    loop = asyncio.get_running_loop()
    deadline = loop.time() + DRAIN_SECONDS
    while (_in_flight or scheduler.is_busy()) and loop.time() < deadline:  # noqa: ASYNC110 (once, at shutdown)
        await asyncio.sleep(0.02)
    await asyncio.to_thread(waiting_line.line.stop)
    for socket in list(hub.sockets):
        socket.end(503)
    await asyncio.sleep(0.3)  # for the last replies and close frames to leave
    waking.stop()
    pool.stop()


async def _beat() -> None:
    if not writer.is_stuck():
        _pulse.value += 1


async def _upkeep(game: Game) -> None:
    if not _draining:
        await asyncio.to_thread(database.guarded, game.background_work)
