"""How late is `time_up`? Timed games run on a server with no socket open, and their logs give the answer.

python -m benchmarks.timers

It exits with 1 if a `time_up` of the single game is over 250 ms late.
"""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from itertools import pairwise

from tests.support.server import Server, patched
from tests.third_game.matches import INSTALL
from toadstool.kernel.log import to_milliseconds

TARGET_MS = 250
SECONDS = 20


def lateness(server: Server, games: int) -> list[int]:
    """In milliseconds, for each deadline. Every game has one each second."""
    ann, bo = server.guest("Ann"), server.guest("Bo")
    rooms = [ann.create("race", {"seconds": 1}) for _ in range(games)]
    for room in rooms:
        bo.join(room)
    for room in rooms:
        ann.play(room, {"type": "begin"})
    time.sleep(SECONDS)
    for room in rooms:
        ann.play(room, {"type": "close"})
    late = []
    for room in rooms:
        events = [each for each in ann.log(room) if each["action"]["type"] in ("begin", "time_up")]
        times = [to_milliseconds(event["at"]) for event in events]
        late += [later - earlier - 1000 for earlier, later in pairwise(times)]
    return sorted(late)


def main() -> int:
    worst = {}
    with tempfile.TemporaryDirectory() as folder, closing(Server(folder, command=patched(INSTALL))) as server:
        server.start()
        print("Games  Deadlines  Median ms  p99 ms  Worst ms")
        for games in (1, 100):
            late = lateness(server, games)
            median, p99, worst[games] = statistics.median(late), late[len(late) * 99 // 100], late[-1]
            print(f"{games:5}  {len(late):9}  {median:9.0f}  {p99:6}  {late[-1]:8}")
    return int(worst[1] > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
