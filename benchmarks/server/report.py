"""The benchmark's two tables: what was measured, and how that stands against the targets."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from benchmarks.server.contestants import PEERS

Samples = dict[str, dict[str, list[float]]]  # by measure and server, one for each run

MEASURES = {
    "moves_per_second": "Durable moves a second, 50 games",
    "cpu_ms_per_move": "CPU ms a move",
    "open_moves_per_second": "Moves a second, open games for two",
    "sealed_moves_per_second": "The same, sealed",
    "deliveries_per_cpu_second": "Deliveries per CPU second",
    "frame_bytes": "Bytes a delivery",
    "p50_ms": "Median ms to the last of 1,000 spectators",
    "p99_ms": "The same, p99",
    "crowded_p50_ms": "The median among 10,000 sockets",
    "kb_per_socket": "KB per idle socket",
    "total_mb": "MB with 10,000 sockets",
    "idle_cores": "Cores for 10,000 idle sockets",
}
# A measure, whom it is set against, whether more is better, and the least ratio that each server aims for.
RATIOS: list[tuple[str, str, bool, dict[str, float]]] = [
    ("moves_per_second", "boardgame.io", True, {"daphne": 2.2, "uvicorn": 3}),
    ("deliveries_per_cpu_second", "boardgame.io", True, {"daphne": 1.2, "uvicorn": 3}),
    ("kb_per_socket", "boardgame.io", False, {}),
    ("deliveries_per_cpu_second", "colyseus", True, {}),
    ("kb_per_socket", "colyseus", False, {}),
]
SEALED_SHARE = 0.8


def report(samples: Samples, servers: Sequence[str]) -> str:
    figures = [
        [label, *(_spread(samples[measure].get(server, [])) for server in servers)]
        for measure, label in MEASURES.items()
        if measure in samples
    ]
    ours = [server for server in servers if server not in PEERS]
    ratios = _table(["Ratio of medians", *ours], _ratios(samples, ours))
    return f"{_table(['Median (range)', *servers], figures)}\n\n{ratios}"


def _ratios(samples: Samples, ours: Sequence[str]) -> Iterator[list[str]]:
    medians = {measure: {name: median(runs) for name, runs in by.items()} for measure, by in samples.items()}
    for measure, peer, more_is_better, targets in RATIOS:
        found = medians.get(measure, {})
        if theirs := [value for server, value in found.items() if server.startswith(peer)]:
            best = max(theirs) if more_is_better else min(theirs)
            cells = [_judged(found[server] / best, targets.get(server)) for server in ours]
            yield [f"{MEASURES[measure]}, to {peer} at its best", *cells]
    if sealed := medians.get("sealed_moves_per_second"):
        shares = (sealed[server] / medians["open_moves_per_second"][server] for server in ours)
        yield ["Sealed moves a second, to open", *(_judged(share, SEALED_SHARE) for share in shares)]


def _judged(ratio: float, target: float | None) -> str:
    verdict = "" if target is None else f" ({'meets' if ratio >= target else 'misses'} {target})"
    return f"{ratio:.2f}{verdict}"


def _spread(values: Sequence[float]) -> str:
    if len(values) < 2:
        return "".join(map(_number, values))
    return f"{_number(median(values))} ({_number(min(values))}\N{EN DASH}{_number(max(values))})"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows])
