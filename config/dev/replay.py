"""Plays a script through the test kit's Room, so that a test copied from it does just the same."""

from typing import Any

import msgspec
from msgspec.structs import replace

from toadstool.kernel import sealing
from toadstool.kernel.chain import require_loggable
from toadstool.kernel.log import Event
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.rules import AnyRules
from toadstool.kernel.shapes import JsonObject
from toadstool.kernel.table import Table
from toadstool.testing import Room
from toadstool.testing.dice import BadDice
from toadstool_config.dev.limits import timed, traceback_of
from toadstool_config.dev.outcomes import Difference, first_difference, plain, with_sets
from toadstool_config.dev.script import Input, Script


class Step(msgspec.Struct, frozen=True):
    """An input that the rules accepted."""

    input: Input
    table: Table
    now: int
    events: list[Event]  # as the log holds them
    facts: list[JsonObject]  # sealed ones included
    dice: list[Any]  # what the rolls, shuffles and samples of its first event gave
    draws: list[int]
    difference: Difference | None = None


class Failure(msgspec.Struct, frozen=True):
    """An input that was refused, or that crashed. No later one can be played."""

    input: Input
    code: str | None  # None for a crash
    detail: str


class Replay:
    """It keeps its steps, so following a script that shares a start with the last one costs only the rest."""

    def __init__(self, rules: AnyRules, script: Script) -> None:
        self.rules = rules
        self.start = replace(script, inputs=[])
        self.steps: list[Step] = []
        self.failure: Failure | None = None
        self._room: Room

    @property
    def inputs(self) -> list[Input]:
        return [step.input for step in self.steps]

    @property
    def table(self) -> Table:
        return self.steps[-1].table

    def follow(self, inputs: list[Input]) -> None:
        shared = 0
        while shared < min(len(inputs), len(self.steps)) and inputs[shared] == self.steps[shared].input:
            shared += 1
        if shared == len(self.steps) and self.failure and [self.failure.input] == inputs[shared : shared + 1]:
            return  # an endless loop would take its whole time again
        self.rewind(shared)
        for each in inputs[shared:]:
            if not self.play(each):
                return

    def rewind(self, length: int) -> None:
        del self.steps[length:]
        self.failure = None
        if self.steps:
            room, last = self._room, self.steps[-1]
            room.table, room.now = last.table, last.now
            del room.events[last.table.seq + 1 :], room.outcomes[last.table.seq + 1 :]

    def play(self, given: Input) -> bool:
        """Adds a step, or sets `failure`."""
        try:
            self.steps.append(timed(self._step, given))
        except Refusal as refusal:
            self.failure = Failure(given, refusal.code, refusal.detail)
        except BadDice as error:
            self.failure = Failure(given, "bad_dice", str(error))
        except (Exception, SystemExit) as error:
            self.failure = Failure(given, None, traceback_of(error))
        return self.failure is None

    def _step(self, given: Input) -> Step:
        before = self.table if self.steps else None
        self._apply(given)
        room, first = self._room, before.seq + 1 if before else 0
        events = room.events[first:]
        opened = [room.table.opened(event) for event in events]
        for event in opened:
            require_loggable(event, sealing.format_of(self.rules))
        facts = [fact for event in opened for fact in event.facts]
        dice, draws = (room.outcomes[first], opened[0].draws) if events else ([], [])
        step = Step(given, room.table, room.now, events, facts, dice, draws)
        outcome = _outcome(step)
        if given.recorded is None:
            return replace(step, input=replace(given, recorded=msgspec.json.encode(outcome)))
        return replace(step, difference=first_difference(given.recorded, outcome))

    def _apply(self, given: Input) -> None:
        if not self.steps:
            start = self.start
            self._room = Room(
                self.rules,
                start.setup,
                secret=start.secret,
                now=start.start,
                draws=given.draws,
                dice=given.dice,
            )
            return
        room = self._room
        if given.action is None:
            room.sleep((given.wait or 0) / 1000)
            return
        room.now = max(room.now, room.table.deadline or 0) if given.wait is None else room.now + given.wait
        room.replay(given.action, given.seat, given.draws, given.dice)


def _outcome(step: Step) -> JsonObject:
    """In the order in which differences are looked for."""
    table = step.table
    logged = {"facts": with_sets(step.facts), "number of draws": len(step.draws), "game over": table.revealed}
    if step.input.logged or not table.begun:
        return logged
    seats = table.seats.occupied if table.seal else ()
    return logged | {
        "results": table.match and table.match.results,
        "deadline": table.deadline,
        "state": plain(table.state),
        "view": table.game_view(None),
        **{f"seat {seat}'s view": table.game_view(seat) for seat in seats},
    }
