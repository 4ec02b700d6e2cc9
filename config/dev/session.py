"""The games of this run, and which step of which is on show. Every tab sees the same."""

import threading
import time
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from toadstool_config.dev.script import Command, Go, New, OpenLog, Position, Reload, Reply, Show
from toadstool_config.dev.workers import Replaced, Workers

MOST_BRANCHES = 50


class Session:
    def __init__(self, workers: Workers) -> None:
        self.static_folders: list[str] = []
        self._workers = workers
        self._branches: dict[int, Position] = {}
        self._current = 0  # a key of `_branches`, once there is one
        self._busy = threading.Lock()
        self._changed = threading.Condition()
        # From the clock, so that a page which outlives this server notices the next one.
        self._revision = self._boards = time.time_ns() // 1_000_000
        self._shown: dict[str, object] = {"picture": None, "crash": None, "branches": [], "branch": 0}
        self._saves = 0
        self._reloading = True

    def run(self, command: Command) -> Reply:
        if isinstance(command, Reload):
            self.note_save(code=True, boards=True)
        with self._busy:
            while not self._workers.closed:
                with suppress(Replaced):
                    return self._run(command)
        return Reply(refusal=("stopped", "`toadstool dev` has stopped."))

    def note_save(self, *, code: bool, boards: bool) -> None:
        """If the code has changed, follow this with a command, which the new code then carries out."""
        if code:
            self._workers.replace()
        with self._changed:
            self._reloading |= code
            self._saves += code
            self._boards += boards
            self._publish()

    @property
    def has_crashed(self) -> bool:
        return self._shown["crash"] is not None

    def shown(self, after: int | None = None, seconds: float = 0) -> bytes:
        """JSON for the page. It waits up to `seconds` for a revision other than `after`."""
        with self._changed:
            self._changed.wait_for(lambda: self._revision != after, seconds)
            counts = {"revision": self._revision, "boards": self._boards, "saves": self._saves}
            return msgspec.json.encode(self._shown | counts | {"reloading": self._reloading})

    def _run(self, command: Command) -> Reply:
        number, saves = self._current, self._saves
        if isinstance(command, Go) and command.branch in self._branches:
            number = command.branch
        before = self._branches.get(number)
        if isinstance(command, Go) and before:
            last = len(before.script.inputs) - 1
            before = replace(before, cursor=last if command.step is None else min(command.step, last))
        reply = self._workers.ask(before, command, self._note_stall)
        if reply.position:
            self._keep(number, before, reply.position, command)
        self.static_folders = reply.static_folders or self.static_folders
        # Nobody asked for these, so a refusal, as of options that the new code no longer takes, is a fault.
        unasked = isinstance(command, Show | Reload)
        crash = reply.crash or (reply.refusal[1] if reply.refusal and unasked else None)
        branches = [
            {"number": number, "title": each.script.title, "length": len(each.script.inputs)}
            for number, each in self._branches.items()
        ]
        with self._changed:
            picture = msgspec.Raw(reply.picture) if reply.picture else self._shown["picture"]
            self._shown = {"picture": picture, "crash": crash, "branches": branches, "branch": self._current}
            self._reloading = self._saves != saves
            self._publish()
        return reply

    def _note_stall(self, stack: str) -> None:
        with self._changed:
            self._shown["crash"] = stack
            self._publish()

    def _keep(self, number: int, before: Position | None, after: Position, command: Command) -> None:
        """Whatever would overwrite steps becomes a new branch instead."""
        if before is None or (after != before and _departs(before, after, command)):
            number = max(self._branches, default=0) + 1
        self._branches[number], self._current = after, number
        if len(self._branches) > MOST_BRANCHES:
            del self._branches[min(self._branches)]

    def _publish(self) -> None:
        self._revision += 1
        self._changed.notify_all()


def _departs(before: Position, after: Position, command: Command) -> bool:
    if isinstance(command, New | OpenLog):
        return True
    old, new = ([replace(each, recorded=None) for each in one.script.inputs] for one in (before, after))
    return new[: len(old)] != old
