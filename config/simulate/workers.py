"""Shares the games out among processes, and gives them back in order."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from toadstool.game import Opening
from toadstool.variants import ResolvedVariant
from toadstool_config.simulate import CAN_FORK, loading
from toadstool_config.simulate.plan import Plan
from toadstool_config.simulate.playing import Played, Playout
from toadstool_games.rooms.system import pool_process

MOST_IN_A_BATCH = 25
BATCHES_EACH = 50  # so that the progress bar moves, and no process is left with a long tail


class Finished(NamedTuple):
    number: int
    arm: int
    played: Played
    log: bytes  # only of a game that failed, and only if it got as far as its first event


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(plan: Plan, scratch: Path | None, processes: int) -> Generator[Finished, None, None]:
    size = max(1, min(MOST_IN_A_BATCH, plan.games // (processes * BATCHES_EACH)))
    batches = [range(first, min(first + size, plan.games)) for first in range(0, plan.games, size)]
    # Forking saves each worker its start-up, but is not safe beside Django's connections, or any thread.
    forks = CAN_FORK and "django" not in sys.modules and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if forks else "spawn")
    executor = ProcessPoolExecutor(min(processes, len(batches)), context, _begin)
    try:
        for batch in executor.map(partial(_play, plan, scratch), batches):
            yield from batch
    except BaseException:
        for process in multiprocessing.active_children():
            process.kill()
        raise
    finally:
        executor.shutdown(cancel_futures=True)


def _begin() -> None:
    pool_process.begin(niceness=0)
    sys.stdout = sys.stderr  # a game's own `print` must not get into the JSON


def _play(plan: Plan, scratch: Path | None, numbers: range) -> list[Finished]:
    variants, deals = _loaded(msgspec.json.encode(plan), scratch)
    finished = []
    for number in numbers:
        for index, (arm, deal) in enumerate(zip(plan.arms, deals, strict=True)):
            playout = Playout(plan, variants, arm.bots, number)
            played = playout.play(deal)
            finished.append(Finished(number, index, played, playout.closed_log() if played.failure else b""))
    return finished


@cache
def _loaded(
    encoded_plan: bytes, scratch: Path | None
) -> tuple[list[ResolvedVariant], list[Callable[[bytes], Opening]]]:
    plan = msgspec.json.decode(encoded_plan, type=Plan)
    variants = loading.variants_of(plan.game, scratch)
    variant = next(each for each in variants if each.name == plan.variant)
    return variants, [variant.seeded_deals(arm.options) for arm in plan.arms]
