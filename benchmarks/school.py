"""Several full gatherings at once behind one address, with the rate limits on. Does everybody get a board?

python -m benchmarks.school [--gatherings 5] [--people 200] [--checkout DIR]
"""

import argparse
import asyncio
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks import checkouts
from benchmarks.gathering import GAMES, Device, Phone
from tests.support.server import Server
from toadstool_config.server.worker import allow_many_sockets


async def gather(server: Server, people: int) -> list[Phone]:
    """Those who got as far as a board. Their sockets stay open."""
    host, phones = Device(server.url), [Phone(server.url) for _ in range(people)]
    made = await host.post("gatherings", {"title": "Assembly"})
    joins = (phone.join(made["code"], f"Pupil {number}", 0) for number, phone in enumerate(phones))
    joined = await asyncio.gather(*joins, return_exceptions=True)
    phones = [phone for phone, error in zip(phones, joined, strict=True) if error is None]
    await host.post(f"gatherings/{made['id']}/rounds", GAMES["feast"].plan)
    await asyncio.gather(*(phone.hear_call(1) for phone in phones))
    seated = await asyncio.gather(*(phone.sit() for phone in phones), return_exceptions=True)
    return [phone for phone, error in zip(phones, seated, strict=True) if error is None]


async def measure(server: Server, gatherings: int, people: int) -> bool:
    playing: list[Phone] = []
    for number in range(1, gatherings + 1):
        started = time.monotonic()
        playing += (phones := await gather(server, people))
        seconds = time.monotonic() - started
        print(
            f"Gathering {number}: {len(phones)} of {people} have a board, after {seconds:.1f} s", flush=True
        )
    return len(playing) == gatherings * people


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--gatherings", type=int, default=5)
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--checkout", type=Path, help=checkouts.HELP)
    asked = parser.parse_args()
    allow_many_sockets()
    command = checkouts.command(asked.checkout)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Server(folder, command=command, TOADSTOOL_RATE_LIMITS="on")) as server,
    ):
        if not asyncio.run(measure(server.start(), asked.gatherings, asked.people)):
            raise SystemExit("Some people got no board.")


if __name__ == "__main__":
    main()
