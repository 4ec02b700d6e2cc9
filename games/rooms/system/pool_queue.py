"""Decides whose job runs next. IP addresses are served in turn, and so are the players at each address."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple


class Client(NamedTuple):
    address: str
    person: str = ""


@dataclass(eq=False)
class Job:
    key: bytes
    clients: list[Client]  # all who wait for it
    outcome: Future[Any] = field(default_factory=Future)


class FairQueue:
    """It moves jobs from `waiting` to `running`. The caller does the locking, and the running."""

    def __init__(self, processes: int, places: int) -> None:
        self.waiting: list[Job] = []
        self.running: list[Job] = []
        self._processes, self._places = processes, places
        self._ticks = count()
        self._unserved_since: dict[Hashable, int] = {}

    def add(self, job: Job) -> Job:
        """The job to wait for, which is an earlier one if that is the same."""
        for share in _shares([job]):
            self._unserved_since.setdefault(share, next(self._ticks))
        same = next((other for other in self.running + self.waiting if other.key == job.key), None)
        if same:
            same.clients += job.clients
        else:
            self.waiting.append(job)
        self._advance()
        return same or job

    def remove(self, job: Job) -> None:
        if job in self.running:
            self.running.remove(job)
            self._unserved_since |= dict.fromkeys(_shares([job]), next(self._ticks))
        elif job in self.waiting:
            self.waiting.remove(job)
        self._advance()

    def in_order(self) -> list[Job]:
        """The running jobs, and then the rest as one process would take them if no more came."""
        held = _shares(self.running)

        def taking_turns(jobs: list[Job], share_of: Callable[[Client], Hashable]) -> list[Job]:
            earlier: Counter[Hashable] = Counter()
            turns = {}
            for job in jobs:
                share = share_of(job.clients[0])
                turns[job] = earlier[share], held[share], self._unserved_since[share]
                earlier[share] += 1
            return sorted(jobs, key=turns.__getitem__)

        by_person = taking_turns(self.waiting, lambda client: client)
        return self.running + taking_turns(by_person, lambda client: client.address)

    def _advance(self) -> None:
        while job := self._next():
            self.waiting.remove(job)
            self.running.append(job)
        if len(self.running) + len(self.waiting) > self._places:
            self.waiting.remove(self._most_spare())
        present = _shares(self.running + self.waiting)
        self._unserved_since = {share: self._unserved_since[share] for share in present}

    def _next(self) -> Job | None:
        free, held = self._processes - len(self.running), _shares(self.running)
        # The last free process is kept for somebody who has none, so one client cannot make another wait.
        claims = [
            (client, job)
            for job in self.waiting
            for client in job.clients
            if free > 1 or (free == 1 and not held[client])
        ]

        def standing(claim: tuple[Client, Job]) -> list[tuple[int, int]]:
            return [(held[share], self._unserved_since[share]) for share in (claim[0].address, claim[0])]

        return min(claims, key=standing)[1] if claims else None

    def _most_spare(self) -> Job:
        """The job to drop when the queue is full: the newest of the client who has the most."""
        asked = _shares(self.running + self.waiting)
        return max(
            reversed(self.waiting),
            key=lambda job: min((asked[client.address], asked[client]) for client in job.clients),
        )


def _shares(jobs: Iterable[Job]) -> Counter[Hashable]:
    """How many of these jobs each address has, and each client."""
    return Counter(
        share for job in jobs for share in {*job.clients, *(client.address for client in job.clients)}
    )
