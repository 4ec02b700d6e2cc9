"""Does a festival of 20,000 events and 100 guests stay cheap? Measured over HTTP, against its own server.

python -m benchmarks.long_logs

It exits with 1 if a target is missed. Set DATABASE_URL to measure on PostgreSQL.
"""

import os
import random
import statistics
import sys
import tempfile
import time
import tracemalloc
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import django
from django.db import transaction

from tests.support.bot import Bot
from tests.support.server import Server
from toadstool.kernel import audit, chain
from toadstool.kernel.table import MAX_EVENTS, decide
from toadstool_festival.engine.actions import AnyAction, Feed, Forage, Goodbye, Invite
from toadstool_festival.engine.rules import RULES
from toadstool_festival.engine.setup import MAX_GUESTS
from toadstool_festival.engine.state import Festival

Json = dict[str, Any]

SAMPLES = 100  # actions in each young room, centred on event 200
YOUNG_ROOMS = 3
COLD_STARTS = 3
MAX_ACTION_RATIO = 1.2
MAX_LOAD_SECONDS = 0.5
MAX_VERIFY_RATIO = 1.2


def next_action(festival: Festival, rng: random.Random) -> AnyAction:
    """Keeps the guest list full while guests are fed, waved off and replaced."""
    guests = list(festival.guests.values())
    if len(guests) < MAX_GUESTS:
        return Invite(species=rng.choice([None, None, "fox", "snail"]))
    if content := [guest for guest in guests if guest.content]:
        return Goodbye(content[0].id)
    guest = rng.choice(guests)
    food = "mushroom" if guest.likes == "mushrooms" else "berry"
    return Feed(guest.id, food) if festival.table.count(food) else Forage(food)


def grown_room(bot: Bot, seq: int) -> Json:
    """A room played up to event `seq`. The events go straight into the store, which saves minutes."""
    from toadstool_games.rooms.logs import store, tables
    from toadstool_games.rooms.models import Room

    room, rng = bot.create("festival", {"preset": "grand"}), random.Random(seq)
    table, secret = tables.current(room["id"]), bytes.fromhex(Room.objects.get(id=room["id"]).secret)
    with transaction.atomic():
        while table.seq < seq:
            action = next_action(table.state, rng)
            table, event = decide(table, 0, action, action_id=uuid.uuid4().hex, secret=secret, at=table.at)
            store.append([event])
    bot.room(room)  # so that the server holds it, as it would had it been played there
    return room


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def measure_actions(bot: Bot, old: Json) -> bool:
    """Young and old rooms take turns, so that both meet the same noise."""
    early, late = [], []
    for _ in range(YOUNG_ROOMS):
        young = grown_room(bot, 200 - SAMPLES // 2)
        for _ in range(SAMPLES):
            early.append(seconds(partial(bot.play, young, {"type": "forage"})))
            late.append(seconds(partial(bot.play, old, {"type": "forage"})))
    near_200, near_end = statistics.median(early), statistics.median(late)
    ratio = near_end / near_200
    print(f"An action: {near_200 * 1000:.2f} ms near event 200, {near_end * 1000:.2f} ms near 20,000")
    print(f"  ratio {ratio:.2f} (target {MAX_ACTION_RATIO} or less)")
    return ratio <= MAX_ACTION_RATIO


def measure_cold_load(server: Server, room: Json, **query: int) -> bool:
    """The server restarts before each load, so nothing of the room is in its memory."""
    waits, cpu = [], []
    for _ in range(COLD_STARTS):
        server.kill()
        reader = server.start().guest()
        reader.room(reader.create("festival"))  # so that importing the code is not counted
        process = server.worker
        before = sum(process.cpu_times()[:2])
        waits.append(seconds(partial(reader.room, room, **query)))
        cpu.append(sum(process.cpu_times()[:2]) - before)
    wait, where = statistics.median(waits), f"?at={query['at']}" if query else "the latest state"
    print(f"A cold load of {where}: {wait:.2f} s, {statistics.median(cpu):.2f} s of server CPU")
    return wait < MAX_LOAD_SECONDS


def verify(path: Path) -> None:
    with path.open("rb") as file:
        chunks = iter(partial(file.read, 2**16), b"")
        verdict = audit.verify(chain.split_lines(chunks), {RULES.version: RULES})
    if not verdict.sound:
        sys.exit(f"The log is not sound: {verdict}")


def measure_verify(log: bytes, folder: Path) -> bool:
    lines, costs = log.splitlines(keepends=True), []
    paths = {events: folder / f"{events}.jsonl" for events in (2_000, 10_000, MAX_EVENTS)}
    for events, path in paths.items():
        path.write_bytes(b"".join(lines[:events]))
    # The sizes take turns, so that a noisy spell does not fall on one of them alone.
    rounds = [
        {events: seconds(partial(verify, path), time.process_time) for events, path in paths.items()}
        for _ in range(5)
    ]
    for events, path in paths.items():
        cpu = statistics.median(times[events] for times in rounds)
        costs.append(cpu / events)
        tracemalloc.start()
        verify(path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        sizes = f"{path.stat().st_size / 1e6:.1f} MB file, {peak / 1e6:.1f} MB peak memory"
        print(f"Verifying {events:,} events: {cpu:.2f} s, {costs[-1] * 1e6:.0f} µs an event; {sizes}")
    return costs[-1] <= costs[0] * MAX_VERIFY_RATIO


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, TOADSTOOL_BACKGROUND_WORK="off")
        try:
            bot = server.start().guest()
            os.environ.update(server.env, DJANGO_SETTINGS_MODULE="toadstool_config.settings")
            django.setup()
            room = grown_room(bot, MAX_EVENTS - 1 - SAMPLES * YOUNG_ROOMS)
            met = [measure_actions(bot, room)]
            met.append(measure_verify(bot.export(room), Path(folder)))
            met.append(measure_cold_load(server, room))
            met += [measure_cold_load(server, room, at=seq) for seq in (10_000, MAX_EVENTS - 2)]
        finally:
            server.close()
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
