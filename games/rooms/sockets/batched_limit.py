"""Counts frames against a rate limit without a trip to Redis for each."""

import asyncio
import time
from collections import Counter

from django.conf import settings

from toadstool_games.rooms.errors import Throttled
from toadstool_games.rooms.system import limits

ON_CREDIT = 10  # for each client, in each worker and window


class BatchedLimit:
    """Counts uses in this process, and adds them to the shared count in Redis once there are more than
    ON_CREDIT. A person never sends that many, and a flood is refused at most that many frames late."""

    def __init__(self, limit: str) -> None:
        self._limit = limit
        self._owed: Counter[str] = Counter()
        self._refused: set[str] = set()
        self._window_ends = 0.0

    async def spend(self, key: str) -> None:
        if not (settings.RATE_LIMITS and settings.REDIS_URL):
            limits.spend(self._limit, key)
            return
        if (now := time.monotonic()) >= self._window_ends:
            self._window_ends = now + limits.RATES[self._limit][0].get_expiry()
            self._owed, self._refused = Counter(), set()
        self._owed[key] += 1
        if self._owed[key] > ON_CREDIT or key in self._refused:
            try:
                await asyncio.to_thread(limits.spend, self._limit, key, self._owed.pop(key))
            except Throttled:
                self._refused.add(key)
                raise
            self._refused.discard(key)
