"""Who is connected to the other workers, as they report it. A worker that stops reporting is forgotten."""

import time
from collections.abc import Iterable

from toadstool_games.rooms.pubsub.notices import Attendance, Count

EXPIRY_SECONDS = 7


class Census:
    def __init__(self) -> None:
        self._counts: dict[str, Count] = {}
        self._heard_at: dict[str, float] = {}

    def has_others(self) -> bool:
        return bool(self._counts)

    def knows(self, worker: str) -> bool:
        return worker in self._counts

    def record(self, count: Count) -> Iterable[str]:
        """Returns the rooms whose attendance changed."""
        known = self._counts.get(count.worker)
        before = known.rooms if known else {}
        after = count.rooms if count.complete else before | count.rooms
        self._counts[count.worker] = Count(count.worker, True, after, count.clients)
        self._heard_at[count.worker] = time.monotonic()
        touched = before.keys() | after.keys() if count.complete else count.rooms.keys()
        return [room for room in touched if before.get(room) != after.get(room)]

    def expire(self) -> Iterable[str]:
        """Returns the rooms whose attendance changed."""
        cutoff = time.monotonic() - EXPIRY_SECONDS
        rooms: list[str] = []
        for worker in [worker for worker, heard_at in self._heard_at.items() if heard_at < cutoff]:
            del self._heard_at[worker]
            rooms.extend(self._counts.pop(worker).rooms)
        return rooms

    def attendance(self, room_id: str, local: Attendance) -> Attendance:
        parts = [local, *(count.rooms[room_id] for count in self._counts.values() if room_id in count.rooms)]
        return Attendance(
            frozenset().union(*(part.here for part in parts)),
            sum(part.spectators for part in parts),
            frozenset().union(*(part.pollers for part in parts)),
        )

    def sockets_of(self, client: str) -> int:
        # A copy, as requests ask from their own threads.
        return sum(count.clients.get(client, 0) for count in list(self._counts.values()))
