"""One game between bots. It goes through the same kernel as on a server, so it fails where that would."""

import hashlib
import random
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Literal, cast

import msgspec
from msgspec import Struct

from toadstool.game import Opening, Table
from toadstool.kernel import log
from toadstool.kernel import table as kernel
from toadstool.kernel.actions import Begin, Join, TimeUp, lists_close, read_request
from toadstool.kernel.match import MAX_UNATTENDED
from toadstool.rules import (
    Action,
    Close,
    Invalid,
    JsonObject,
    Outlook,
    Proposal,
    Refusal,
    SeatResult,
    Strategy,
    random_bot,
    to_json,
)
from toadstool.variants import ResolvedVariant, with_rules
from toadstool_config.simulate.plan import OWN_BOT, RANDOM_BOT, Plan
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.system.pool_process import run_limited

START = 1_800_000_000_000  # every game's clock begins here, so that no result depends on today's date
DEALING_STEPS = 6  # a deal may take as long as this many moves

FailureKind = Literal["crashed", "stuck", "endless"]


class Failure(Struct, frozen=True):
    kind: FailureKind
    reason: str
    cause: str  # equal for failures that are likely to be one fault
    trace: str = ""
    seat: int | None = None  # with `action`, what was being applied. It is not in the log.
    action: JsonObject | None = None


class Played(Struct, frozen=True):
    results: Sequence[SeatResult]  # in order of seat. None of them, if it failed.
    moves: int
    time_ups: int
    actions: dict[str, int]  # the moves, by type
    failure: Failure | None


@cache
def strategy_named(name: str) -> Strategy:
    try:
        strategy = resolve_name(name) if ":" in name else None
    except (ImportError, AttributeError, ValueError) as error:
        raise Invalid("unknown_bot", f"Cannot load the bot {name}: {error}") from None
    if not callable(strategy):
        raise Invalid("unknown_bot", f"A bot is {OWN_BOT}, {RANDOM_BOT} or MODULE:FUNCTION, not {name!r}.")
    return cast(Strategy, strategy)


def seed_of(plan: Plan, number: int, purpose: str) -> bytes:
    """It depends on the game's number alone, and not on the process or the arm that plays it."""
    return hashlib.sha256(f"{purpose}/{plan.seed}/{number}".encode()).digest()


class Playout:
    """`variants` are all of the game's, since a deal may be for the rules of another."""

    _table: Table

    def __init__(self, plan: Plan, variants: Sequence[ResolvedVariant], bots: Sequence[str], number: int):
        self._plan, self._variants, self._bots, self._number = plan, variants, bots, number
        self._variant = next(variant for variant in variants if variant.name == plan.variant)
        self._secret = seed_of(plan, number, "dice")
        self._chance = random.Random(seed_of(plan, number, "bots"))
        self._events: list[log.Event] = []
        self._actions: dict[str, int] = {}
        self._moves = self._time_ups = 0
        self._applying: tuple[int, JsonObject] | tuple[None, None] = None, None

    def play(self, deal: Callable[[bytes], Opening]) -> Played:
        random.seed(seed_of(self._plan, self._number, "global"))  # for a bot that draws from the module
        results: Sequence[SeatResult] = ()
        try:
            run_limited(self._open, (deal,), DEALING_STEPS * self._plan.step_seconds)
            if not (failure := self._play_on()):
                seated = (each for each in self._table.results or () if each.seat < self._plan.players)
                results = sorted(seated, key=lambda result: result.seat)
                if len(results) < self._plan.players:
                    failure, results = _stuck("It ended without a result for every seat."), ()
        except Exception as error:
            failure = _failure_of(error, *self._applying)
        return Played(results, self._moves, self._time_ups, self._actions, failure)

    def closed_log(self) -> bytes:
        """Closing reveals the secret, without which nobody could open what the log seals."""
        if self._events and not self._table.revealed and lists_close(self._table.rules):
            with suppress(Exception):  # the fault may be in this step too
                run_limited(self._commit, (self._table.seats.host, Close()), self._plan.step_seconds)
        return "".join(f"{log.to_line(event)}\n" for event in self._events).encode()

    def _open(self, deal: Callable[[bytes], Opening]) -> None:
        opening = with_rules(self._variant, deal(seed_of(self._plan, self._number, "deal")))
        owners = {rules.version: (each, rules) for each in self._variants for rules in each.versions}
        self._variant, rules = owners[str(opening.rules)]
        room = seed_of(self._plan, self._number, "room").hex()[:12]
        self._table, first = kernel.create(room, rules, opening.setup, secret=self._secret, at=START)
        self._events.append(first)
        for seat in range(1, self._plan.players):
            self._apply(seat, Join(), START)
        if not self._table.begun:
            self._apply(0, Begin(), START)

    def _play_on(self) -> Failure | None:
        plan = self._plan
        while (status := self._variant.status(self._table)) == "playing":
            if self._moves + self._time_ups >= plan.max_moves:
                return Failure("endless", f"It was still going after {plan.max_moves:,} moves.", "moves")
            if not run_limited(self._take_a_turn, (), plan.step_seconds):
                return _stuck("No bot has a move, and no clock is running.")
        if self._table.match and status == "closed":
            return _stuck(f"It was closed, as by {MAX_UNATTENDED} deadlines in a row with no move.")
        return None

    def _take_a_turn(self) -> bool:
        table = self._table
        now = table.at + int(self._chance.random() * 2 * self._plan.think_ms)
        if table.deadline is None or now < table.deadline:
            # In a random order, or seat 0 would win every race.
            seats = list(table.seats.occupied)
            self._chance.shuffle(seats)
            for seat in seats:
                if (move := self._choice_of(seat)) is not None:
                    self._move(seat, move, now)
                    return True
        if table.deadline is not None:
            self._apply(0, TimeUp(), table.deadline)
        elif (timed := self._variant.timed_action(table)) and timed.seats:
            self._apply(timed.seats[0], self._answered(timed.seats[0], timed.action), timed.at)
        else:
            return False
        self._time_ups += 1
        return True

    def _choice_of(self, seat: int) -> JsonObject | None:
        table, name = self._table, self._bots[seat]
        if not self._variant.may_act(table, seat):
            return None
        if name != RANDOM_BOT:
            strategy = self._variant.strategy(table) if name == OWN_BOT else strategy_named(name)
            if strategy is not None and strategy is not random_bot:
                return strategy(Outlook.of(table, seat))
        # As `random_bot` plays, without the cost of turning a view and every move into JSON.
        if not (moves := table.listed(seat)):
            return None
        move = self._chance.choice(moves)
        return to_json(move.action if isinstance(move, Proposal) else move)

    def _move(self, seat: int, move: JsonObject, at: int) -> None:
        if not isinstance(move, dict):
            raise TypeError(f"A bot gives a dict, such as one of `outlook.moves`, or None. It gave {move!r}.")
        self._applying = seat, move
        self._commit(seat, self._answered(seat, read_request(self._table.rules, move)), at)
        self._applying = None, None
        self._moves += 1
        self._actions[move["type"]] = self._actions.get(move["type"], 0) + 1

    def _answered(self, seat: int, action: Action) -> Action:
        variant = self._variant
        return variant.answer(self._table, seat, action) if isinstance(action, variant.answered) else action

    def _apply(self, seat: int, action: Action, at: int) -> None:
        """For what no bot chose."""
        self._applying = seat, to_json(action)
        self._commit(seat, action, at)
        self._applying = None, None

    def _commit(self, seat: int, action: Action, at: int = START) -> None:
        action_id = None if isinstance(action, Join | TimeUp) else f"a{len(self._events)}"
        steps = kernel.decide_all(self._table, seat, action, action_id=action_id, secret=self._secret, at=at)
        self._table = steps[-1][0]
        self._events += [event for _, event in steps]


def _stuck(reason: str) -> Failure:
    return Failure("stuck", reason, reason)


def _failure_of(error: BaseException, seat: int | None, action: JsonObject | None) -> Failure:
    action = msgspec.to_builtins(action, str_keys=True, enc_hook=repr)  # a bot may have put anything in it
    too_slow = isinstance(error, Unavailable) and error.code == "too_slow"
    if too_slow and error.__cause__:
        error = error.__cause__  # whose traceback has the line that was running
    frames = traceback.extract_tb(error.__traceback__)
    ours = (__file__, run_limited.__code__.co_filename, str(Path(kernel.__file__).parent))
    frames[:] = [frame for frame in frames if not frame.filename.startswith(ours)] or frames[-1:]
    trace = "".join(frames.format())
    if too_slow:
        reason = "One step ran past the time limit, as a loop with no end would."
        return Failure("endless", reason, "time", trace, seat, action)
    if isinstance(error, Refusal):
        reason = f"Refused with {error.code!r}: {error.detail}"
    else:
        reason = f"{type(error).__name__}: {error}"
    cause = f"{type(error).__name__} at {frames[-1].filename}:{frames[-1].lineno}"
    return Failure("crashed", reason, cause, trace, seat, action)
