"""What this process last worked out for each gathering. Whoever takes a value checks that it still holds."""

import threading
from collections import OrderedDict
from typing import Generic, TypeVar

T = TypeVar("T")

MAX_GATHERINGS = 500


class Recent(Generic[T]):
    def __init__(self) -> None:
        self._values: OrderedDict[str, T] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, gathering_id: str) -> T | None:
        return self._values.get(gathering_id)

    def put(self, gathering_id: str, value: T) -> None:
        with self._lock:
            self._values[gathering_id] = value
            self._values.move_to_end(gathering_id)
            if len(self._values) > MAX_GATHERINGS:
                self._values.popitem(last=False)
