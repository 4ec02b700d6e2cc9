"""Which seats have someone in them, as far as this worker has seen or been told by the others.

It is kept in memory, and only for the last minute, so it costs the database nothing.
"""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import NamedTuple

from toadstool.kernel.seats import ABSENT_AFTER
from toadstool_games.rooms.system import clock

RELOAD = 5_000  # milliseconds in which a closed socket may be a page that is loading again

SeatsByRoom = dict[str, frozenset[int]]


def on_bench(member_id: int) -> int:
    """The number that stands in for a seat's while a member has none. No real seat's is negative."""
    return -member_id


def seats_and_bench(places: frozenset[int]) -> tuple[list[int], list[int]]:
    """The seats among these, and the members who are on the bench."""
    return sorted(each for each in places if each >= 0), sorted(-each for each in places if each < 0)


class _Sign(NamedTuple):
    """The last that was seen of a seat with no socket."""

    at: int
    there_until: int


class Register:
    """Requests, the writer and the hub all use it, each from its own thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._connected: SeatsByRoom = {}
        self._signs: OrderedDict[tuple[str, int], _Sign] = OrderedDict()  # oldest first
        self._unshared: SeatsByRoom = {}
        self._watching_since = clock.now()

    def is_there(self, room_id: str, seat: int) -> bool:
        """Whether the seat has a socket open, or has acted recently and not disconnected since."""
        if seat in self._connected.get(room_id, ()):
            return True
        sign = self._signs.get((room_id, seat))
        return sign is not None and clock.now() < sign.there_until

    def is_absent(self, room_id: str, seat: int) -> bool:
        """Whether the seat has been empty for a whole minute, during all of which this worker was running."""
        if self.is_there(room_id, seat):
            return False
        sign = self._signs.get((room_id, seat))
        return clock.now() - max(self._watching_since, sign.at if sign else 0) >= ABSENT_AFTER

    def absent_among(self, room_id: str, seats: Iterable[int]) -> list[int]:
        return sorted(seat for seat in seats if self.is_absent(room_id, seat))

    def rooms(self) -> set[str]:
        """Every room in which a seat may be there."""
        with self._lock:
            return self._connected.keys() | {room_id for room_id, _ in self._signs}

    def acted(self, room_id: str, seats: Iterable[int]) -> None:
        """These seats have acted through this worker."""
        actors = frozenset(seats)
        with self._lock:
            self._unshared[room_id] = actors.union(self._unshared.get(room_id, ()))
            self._note(room_id, actors, ABSENT_AFTER)

    def take_unshared(self) -> SeatsByRoom:
        """Who has acted here since the last call, for the other workers to hear."""
        with self._lock:
            unshared, self._unshared = self._unshared, {}
        return unshared

    def hear(self, acted: Mapping[str, frozenset[int]]) -> None:
        """These seats have acted through another worker."""
        with self._lock:
            for room_id, seats in acted.items():
                self._note(room_id, seats, ABSENT_AFTER)

    def connected(self, room_id: str, seats: frozenset[int]) -> None:
        """Just these seats have a socket open, on any worker."""
        with self._lock:
            self._note(room_id, self._connected.get(room_id, frozenset()) - seats, RELOAD)
            if seats:
                self._connected[room_id] = seats
            else:
                self._connected.pop(room_id, None)

    def start_watching(self) -> None:
        """Until now this worker could not see everyone, so nobody's absence counts from any earlier."""
        self._watching_since = clock.now()

    def forget_the_absent(self) -> None:
        cutoff = clock.now() - ABSENT_AFTER
        with self._lock:
            for key in list(takewhile(lambda key: self._signs[key].at <= cutoff, self._signs)):
                del self._signs[key]

    def _note(self, room_id: str, seats: Iterable[int], lasting: int) -> None:
        now = clock.now()
        for seat in seats:
            self._signs[room_id, seat] = _Sign(now, now + lasting)
            self._signs.move_to_end((room_id, seat))


register = Register()
