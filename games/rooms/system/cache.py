"""A bounded cache in this process. Other workers cannot clear it, so a reader checks what it gets."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class LruCache(Generic[K, V]):
    """Keeps the `size` values that were used last. Any thread may use it.

    For large values, give `idle_seconds`: one that has gone unused for so long is dropped at the next `put`.
    """

    def __init__(self, size: int = 500, *, idle_seconds: float = math.inf) -> None:
        self._size, self._idle_seconds = size, idle_seconds
        self._values: OrderedDict[K, tuple[V, float]] = OrderedDict()  # each with when it was last used
        self._lock = threading.Lock()

    def get(self, key: K) -> V | None:
        with self._lock:
            if key not in self._values:
                return None
            value, _ = self._values.pop(key)
            self._values[key] = value, time.monotonic()
            return value

    def put(self, key: K, value: V) -> None:
        with self._lock:
            now = time.monotonic()
            self._values[key] = value, now
            self._values.move_to_end(key)
            while len(self._values) > self._size or self._oldest_use() < now - self._idle_seconds:
                self._values.popitem(last=False)

    def _oldest_use(self) -> float:
        return next(iter(self._values.values()))[1]

    def discard(self, is_stale: Callable[[K], bool]) -> None:
        with self._lock:
            for key in list(filter(is_stale, self._values)):
                del self._values[key]
