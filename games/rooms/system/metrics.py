"""Prometheus metrics. With several workers, a scrape of any one of them gives the total."""

import os

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

EVENTS = Counter("toadstool_events", "Events committed by the write path")
REFUSALS = Counter("toadstool_refusals", "Actions refused by the write path", ["code"])
COMMIT_SECONDS = Histogram("toadstool_commit_seconds", "Time to decide and commit one batch")
REQUESTS = Counter("toadstool_http_requests", "HTTP replies", ["status"])
SOCKETS = Gauge("toadstool_sockets", "Open WebSockets, and clients that poll", multiprocess_mode="livesum")
POLLS = Counter("toadstool_polls", "Polls answered, for clients that have no WebSocket")
SLOW_SOCKETS = Counter("toadstool_slow_sockets", "Sockets dropped because they stopped reading")
CATCH_UPS = Counter("toadstool_catch_ups", "Times that a room's sockets were fed from the log")
RELAY_FAILURES = Counter("toadstool_relay_failures", "Failed calls to Redis")


def exposition() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
