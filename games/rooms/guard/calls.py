"""Calls a game's code with a time limit. Whatever goes wrong is logged once, and raised as a GameFault."""

import itertools
import logging
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any, TypeVar

from django.db import InterfaceError, InternalError, OperationalError
from msgspec import Struct
from msgspec.structs import replace

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms.errors import GameFault, Overrun
from toadstool_games.rooms.guard.watchdog import OutOfTime, Timer

T = TypeVar("T")
Rescue = Callable[[GameFault], object]

QUICK_SECONDS = 1.5  # for whatever other rooms may be waiting behind
RETRY_SECONDS = 60  # for so long, a call that overran is refused without being run again

logger = logging.getLogger("toadstool.games")


class Where(Struct, frozen=True):
    """Which call of a game's code this is."""

    function: str
    game: str  # the version of its rules, or else its name
    room: str | None = None
    seq: int | None = None
    # The call's input, to tell it from another call that may succeed. It is never logged.
    given: object = None


class _Stranded(BaseException):
    """Unwinds a thread whose work was given up while it was blocked."""

    def __init__(self, fault: GameFault) -> None:
        self.fault = fault


class _Thread(threading.local):
    rescues: tuple[Rescue, ...] = ()


_thread = _Thread()
_retry_at: dict[str, float] = {}  # by the repr of a Where, whose input may not be hashable
_slow_games: set[str] = set()


def call(
    where: Where, function: Callable[..., T], *arguments: Any, seconds: float = 0, may_refuse: bool = True
) -> T:
    """The limit is QUICK_SECONDS unless `seconds` is given. A Refusal is a fault unless it `may_refuse`.
    A function that goes through a run of events calls `guard.next_event` after each."""
    if _retry_at and _retry_at.get(repr(where), 0) > time.monotonic():
        raise _overrun(where)
    rescues = _thread.rescues
    timer = Timer(seconds or QUICK_SECONDS, partial(_rescue, where, seconds, rescues))
    try:
        return timer.run(function, arguments)
    except OutOfTime as error:
        if timer.ticks_left >= 0:
            raise  # the time that ran out was that of an outer call
        _note_overrun(where, seconds, timer, error=error)
        raise _overrun(where) from None
    except (GameFault, OperationalError, InterfaceError, InternalError):
        raise  # logged already, or the database's failure and not the game's
    except (Exception, SystemExit) as error:
        if may_refuse and isinstance(error, Refusal):
            raise
        raise report(_reached(where, timer), error) from error
    finally:
        if timer.is_stranded and rescues:
            raise _Stranded(_overrun(where))


def report(where: Where, error: BaseException) -> GameFault:
    """Log a game's error, unless this room has had it before, and give the refusal to raise for it."""
    if _is_first((where.function, where.game, where.room, repr(error)[:200])):
        _log(where, "failed", error=error)
    return GameFault("This game has a bug, so that could not be done. Nothing was lost.", where.room)


def has_overrun(game_name: str) -> bool:
    """Whether a call of this game's has ever run past QUICK_SECONDS in this process."""
    return game_name in _slow_games


@contextmanager
def if_stranded(rescue: Rescue) -> Iterator[None]:
    """A call that is blocked, as in `time.sleep`, cannot be interrupted. If one in this block overruns,
    another thread calls `rescue` to release what this one holds. Should the call ever return, the rest of the
    outermost such block is skipped, and it raises the GameFault."""
    outer = _thread.rescues
    _thread.rescues = (rescue, *outer)
    try:
        yield
    except _Stranded as stranded:
        if outer:
            raise
        raise stranded.fault from None
    finally:
        _thread.rescues = outer


def _rescue(where: Where, seconds: float, rescues: tuple[Rescue, ...], timer: Timer, stack: str) -> None:
    _note_overrun(where, seconds, timer, stack=f"\nTraceback (most recent call last):\n{stack.rstrip()}")
    for rescue in rescues:
        rescue(_overrun(where))


def _reached(where: Where, timer: Timer) -> Where:
    return where if where.seq is None else replace(where, seq=where.seq + timer.restarts)


def _note_overrun(
    where: Where, seconds: float, timer: Timer, error: BaseException | None = None, stack: str = ""
) -> None:
    now = time.monotonic()
    for earlier, retry_at in _retry_at.copy().items():
        if retry_at < now:
            _retry_at.pop(earlier, None)
    _retry_at[repr(where)] = now + RETRY_SECONDS
    if not seconds:
        _slow_games.add(where.game.partition("/")[0])
    if _is_first((where.function, where.game, where.room)):
        _log(_reached(where, timer), f"ran past its limit of {seconds or QUICK_SECONDS:g} s{stack}", error)


def _overrun(where: Where) -> Overrun:
    detail = "This game has a bug: it took too long over that, and was stopped. Nothing was lost."
    return Overrun(detail, where.room)


def _log(where: Where, what: str, error: BaseException | None) -> None:
    place = f", room {where.room}, event {where.seq}" if where.room else ""
    fields = {"game": where.game, "room": where.room, "event": where.seq}
    logger.error("Game %s%s: %s %s", where.game, place, where.function, what, exc_info=error, extra=fields)


def _is_first(error: Hashable) -> bool:
    return next(_occurrences(error)) == 0


@lru_cache(maxsize=10_000)
def _occurrences(error: Hashable) -> Iterator[int]:
    return itertools.count()
