"""Plays a long gathering, exports its archive, and checks that as the Verify page does.

    python -m benchmarks.archive [--rounds 25] [--people 200]

Everybody plays a puzzle of their own table to its end in every round, which makes the most logs.
"""

import argparse
import asyncio
import json
import random
import tempfile
import time
from contextlib import closing
from itertools import pairwise

from benchmarks.gathering import GAMES, Device, Phone, spilled_moves
from tests.support.server import Server
from toadstool_config.server.worker import allow_many_sockets


async def play_round(phone: Phone, round: int, chance: random.Random) -> None:
    await phone.hear_call(round)
    await phone.sit()
    while moves := spilled_moves(phone.state, phone.seat):
        seq = await phone.move(chance.choice(moves))
        while phone.seq < seq:
            await phone.hear()
    await phone.table.close()


async def measure(server: Server, rounds: int, people: int) -> None:
    host, phones = Device(server.url), [Phone(server.url) for _ in range(people)]
    made = await host.post("gatherings", {"title": "Assembly"})
    path, chance = f"gatherings/{made['id']}", random.Random(1)
    await asyncio.gather(*(phone.join(made["code"], f"Pupil {n}", 0) for n, phone in enumerate(phones)))
    for round in range(1, rounds + 1):
        await host.post(f"{path}/rounds", GAMES["puzzle"].plan | {"round": round})
        await asyncio.gather(*(play_round(phone, round, chance) for phone in phones))
    await host.post(f"{path}/close")

    started = time.monotonic()
    archive = (await host.http.get(f"{path}/archive.zip")).raise_for_status().content
    print(f"Exported {len(archive) / 2**20:.1f} MiB in {time.monotonic() - started:.1f} s")

    heard = [time.monotonic()]
    async with host.http.stream("POST", "gatherings/audits?progress=true", content=archive) as reply:
        async for line in reply.raise_for_status().aiter_lines():
            heard.append(time.monotonic())
            last = json.loads(line)
    silence = max(later - earlier for earlier, later in pairwise(heard))
    print(
        f"Checked in {heard[-1] - heard[0]:.1f} s, with news of its progress at least every {silence:.1f} s"
    )
    if not last.get("verdict") or last["verdict"]["tables"] != rounds * people:
        raise SystemExit(f"It was not found sound: {last}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=25)
    parser.add_argument("--people", type=int, default=200)
    asked = parser.parse_args()
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as folder, closing(Server(folder)) as server:
        asyncio.run(measure(server.start(), asked.rounds, asked.people))


if __name__ == "__main__":
    main()
