"""Runs each scenario on each server, and prints the figures and their ratios as Markdown."""

import argparse
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.server.contestants import OTHER, PEERS, Contestants
from benchmarks.server.report import Samples, report
from tests.support.services import Postgres, Redis
from toadstool_config.server.worker import allow_many_sockets

SERVERS = ["daphne", "uvicorn", *PEERS]
SCENARIOS = {
    # Memory comes first, while the process has no freed space to reuse.
    "crowd": {"idle": 9000},
    "moves": {"waves": 2},
    "sealed": {"waves": 4},
    "fanout": {"spectators": 1000, "moves": 100},
}
QUICK = ("moves", "fanout")
# The wait is as long as the slowest keep-alive timer, so only a full benchmark's first run has it.
IDLING = {"seconds": 20, "moves": 50}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", nargs="+", choices=[*SERVERS, "daphne-2", "uvicorn-2"], default=SERVERS)
    parser.add_argument("--scenarios", nargs="+", choices=SCENARIOS)
    parser.add_argument("--checkout", type=Path, help="also serve this one, with the Python in its .venv")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--runs", type=int, default=3)
    length.add_argument("--quick", action="store_true", help="one run, by default of moves and fanout alone")
    arguments = parser.parse_args()
    scenarios = arguments.scenarios or (QUICK if arguments.quick else SCENARIOS)
    others = [server + OTHER for server in arguments.servers if arguments.checkout and server not in PEERS]
    servers = [*arguments.servers, *others]
    allow_many_sockets()

    samples: Samples = defaultdict(lambda: defaultdict(list))
    started = time.monotonic()
    with Postgres() as postgres, Redis() as redis, tempfile.TemporaryDirectory() as folder:
        contestants = Contestants(postgres, redis, Path(folder), arguments.checkout)
        # Servers take turns, so that a noisy spell does not fall on one of them alone.
        for run in range(1, 2 if arguments.quick else arguments.runs + 1):
            for server in servers:
                with contestants.start(server) as running:
                    for scenario, options in SCENARIOS.items():
                        if scenario not in scenarios or not takes_part(server, scenario):
                            continue
                        idles = scenario == "crowd" and run == 1 and not arguments.quick
                        figures = running.load(scenario, **options, **(IDLING if idles else {}))
                        for measure, value in figures.items():
                            samples[measure][server].append(value)
                        rounded = {measure: round(value, 2) for measure, value in figures.items()}
                        print(f"{time.monotonic() - started:4.0f} s, {server}: {rounded}", file=sys.stderr)
    print(report(samples, servers))


def takes_part(server: str, scenario: str) -> bool:
    match scenario:
        case "moves":
            return server != "colyseus"  # which stores none
        case "sealed":
            return server not in PEERS
        case "crowd":
            return server != "boardgame.io+deltaState"  # which changes nothing for an idle socket
    return True


if __name__ == "__main__":
    main()
