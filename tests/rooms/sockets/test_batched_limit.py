import asyncio

import pytest

from tests.support.services import Redis, require
from toadstool_games.rooms.errors import Throttled
from toadstool_games.rooms.sockets.batched_limit import ON_CREDIT, BatchedLimit
from toadstool_games.rooms.system import limits, site


@pytest.fixture
def shared(settings, monkeypatch):
    require("redis-server")
    monkeypatch.setitem(limits.RATES, "action", (limits.parse("200 per day"), "actions"))
    monkeypatch.setattr(site, "name", lambda: "site")
    with Redis() as redis:
        settings.RATE_LIMITS, settings.REDIS_URL = True, redis.url
        limits._shared.cache_clear()
        yield limits._shared()
    limits._shared.cache_clear()


def allowed(workers, key, tries):
    async def allows(worker):
        try:
            await worker.spend(key)
        except Throttled:
            return False
        return True

    async def flood():
        return [await allows(workers[number % len(workers)]) for number in range(tries)]

    return asyncio.run(flood())


def test_workers_share_one_allowance_and_stop_a_flood_only_a_little_late(shared):
    workers = [BatchedLimit("action"), BatchedLimit("action")]
    answers = allowed(workers, "flood", 300)
    assert all(answers[:200])
    assert not any(answers[200 + len(workers) * ON_CREDIT :])
    assert all(allowed(workers, "bystander", 30))


def test_a_persons_pace_costs_no_trip_to_redis(shared):
    worker, redis = BatchedLimit("action"), shared.storage.get_connection()
    assert all(allowed([worker], "ann", ON_CREDIT))
    assert redis.dbsize() == 0
    assert all(allowed([worker], "ann", 1))
    assert [int(redis.get(key)) for key in redis.scan_iter()] == [ON_CREDIT + 1]
