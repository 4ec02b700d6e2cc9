"""The CPU time to deal a game of Hands, and a digest of what was dealt.

    python benchmarks/dealing.py [--level hard] [--places 4] [--deals 20] [--pack classic]

To compare two checkouts, run this same file with each one's Python. For 0.2.0, change `toadstool_games` in it
to `games`. Equal digests mean that every seed dealt the same game. The first deal is also timed alone, since
a process remembers what cards do.
"""

import argparse
import hashlib
import itertools
import resource
import time
from importlib.resources import files

import msgspec

from toadstool_games.rooms.system import pool_process
from toadstool_games.spilled.files.pack_file import parse_pack
from toadstool_games.spilled.hands import dealer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--level", nargs="+", choices=list(dealer.RECIPES), default=["hard"])
    parser.add_argument("--places", nargs="+", type=int, default=[4])
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--pack", default="classic")
    options = parser.parse_args()
    cards = parse_pack((files("toadstool_games.spilled") / f"content/{options.pack}.json").read_bytes()).cards
    pool_process.begin(0)  # as the server sets up the processes that deal

    print("level   places  CPU a deal  the first  digest")
    for level, places in itertools.product(options.level, options.places):
        digest, seconds = hashlib.sha256(), []
        for index in range(options.deals):
            started = time.process_time()
            dealt = dealer.deal(cards, places, level, f"benchmark/{index}")
            seconds.append(time.process_time() - started)
            digest.update(msgspec.json.encode(dealt.deal.puzzle))
        mean = sum(seconds) / len(seconds)
        print(f"{level:8}{places:6}{mean:10.3f} s{seconds[0]:9.3f} s  {digest.hexdigest()[:16]}")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
