"""Runs each scenario on each server, and prints the medians and the ratios that the targets name."""

import argparse
import resource
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.server.contestants import Contestants, Running
from tests.support.services import Postgres, Redis

RIVAL = "boardgame.io"
SERVERS = [RIVAL, "daphne", "uvicorn"]
SCENARIOS: dict[str, tuple[str, dict[str, int]]] = {
    # Memory comes first, while the process has no freed space to reuse.
    "10k": ("crowd", {"idle": 9000, "moves": 100}),
    "moves": ("moves", {"seconds": 5}),
    "1k": ("fanout", {"spectators": 1000, "moves": 200}),
}
# Scenario, measure, our server, and the ratio to the rival that it must reach.
TARGETS = [
    ("moves", "moves_per_second", "daphne", "at least", 2),
    ("1k", "deliveries_per_cpu_second", "daphne", "at least", 0.75),
    ("1k", "deliveries_per_cpu_second", "uvicorn", "at least", 2),
    ("10k", "kb_per_socket", "daphne", "at most", 1),
    ("10k", "kb_per_socket", "uvicorn", "at most", 1),
]

Samples = dict[tuple[str, str], dict[str, list[float]]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", nargs="+", choices=[*SERVERS, "daphne-2", "uvicorn-2"], default=SERVERS)
    parser.add_argument("--scenarios", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, ceiling))

    samples: Samples = defaultdict(lambda: defaultdict(list))
    with Postgres() as postgres, Redis() as redis, tempfile.TemporaryDirectory() as folder:
        contestants = Contestants(postgres, redis, Path(folder))
        # Servers take turns, so that a noisy spell does not fall on one of them alone.
        for run in range(1, arguments.runs + 1):
            for server in arguments.servers:
                print(f"Run {run}: {server}", file=sys.stderr)
                with contestants.start(server) as running:
                    for scenario in arguments.scenarios:
                        for measure, value in measure_once(running, scenario).items():
                            samples[scenario, measure][server].append(value)
    report(samples, arguments.servers)


def measure_once(running: Running, scenario: str) -> dict[str, float]:
    kind, options = SCENARIOS[scenario]
    # Node needs time to compile its hot paths, so every server gets the same warm-up.
    if kind == "moves":
        running.load(kind, seconds=10)
    return running.load(kind, **options)


def report(samples: Samples, servers: list[str]) -> None:
    print(f"| Median (lowest to highest) | {' | '.join(servers)} |\n|{' --- |' * (len(servers) + 1)}")
    for (scenario, measure), by_server in samples.items():
        cells = [spread(by_server[server]) for server in servers]
        print(f"| {scenario}: {measure} | {' | '.join(cells)} |")
    for scenario, measure, server, bound, target in TARGETS:
        by_server = samples.get((scenario, measure), {})
        if server in by_server and RIVAL in by_server:
            ratio = statistics.median(by_server[server]) / statistics.median(by_server[RIVAL])
            met = ratio >= target if bound == "at least" else ratio <= target
            print(f"{measure}, {server}: {ratio:.2f} times; {bound} {target}: {'met' if met else 'MISSED'}")


def spread(values: list[float]) -> str:
    median, low, high = (
        f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
        for value in (statistics.median(values), min(values), max(values))
    )
    return f"{median} ({low} to {high})"


main()
