"""What the kernel does for GameRules: the waiting room, the clock and the ending."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from toadstool.kernel.actions import Begin, Join, Seating, TakeHost, TimeBack, TimeUp
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.results import SeatResult, status_of
from toadstool.kernel.rules import Action, Close, Context, Fact, GameRules, defines
from toadstool.kernel.seats import Seats
from toadstool.kernel.shapes import MAX_INTEGER, JsonObject

# After this many deadlines in a row with no move, the game is closed. It is part of the log format.
MAX_UNATTENDED = 100
MAX_RANK = 30_000  # more than a log has seats

VIEW_FIELDS = ("status", "waiting_room", "deadline", "results")


class WaitingRoom(msgspec.Struct, frozen=True):
    """How many the game needs, and how many it can take."""

    least: int
    most: int


class Match(msgspec.Struct, frozen=True):
    """The kernel's own state beside the game's."""

    seats: Seats | None = None  # as the rules last saw them. None until the game has begun.
    status: str = "playing"
    results: tuple[SeatResult, ...] | None = None  # as the rules gave them, so none if it was closed
    deadline: int | None = None  # on the server's clock
    time_back: int = 0  # how far the game's clock is behind the server's
    unattended: int = 0  # deadlines since the last move

    def view(self, rules: GameRules[Any]) -> JsonObject:
        waiting = None if self.seats else WaitingRoom(rules.players.least, rules.players.most)
        values = msgspec.to_builtins([self.status, waiting, self.deadline, self.results and [*self.results]])
        return dict(zip(VIEW_FIELDS, values, strict=True))


Step = tuple[Match, Any, Sequence[Fact]]


def too_late_to_join() -> Refusal:
    return Refusal("room_full", "This game has begun. You can watch, and play in the next one.")


def start(rules: GameRules[Any], setup: JsonObject, context: Context) -> Step:
    """For event 0."""
    if not rules.players.drop_in:
        return Match(), None, ()
    match, state, facts = _begin(rules, setup, context)
    if match.results is not None:
        raise ValueError("A drop-in game cannot be over before its first move.")
    return match, state, facts


def step(
    rules: GameRules[Any], match: Match, state: Any, setup: JsonObject, action: Action, context: Context
) -> Step:
    """For a later event of a game that is not over. `context.at` is on the server's clock."""
    if isinstance(action, Close):
        return _closed(match), state, ()
    if isinstance(action, TimeUp):
        return _time_up(rules, match, state, context)
    if isinstance(action, TimeBack):
        if match.deadline is None:
            raise Refusal("no_deadline", "No clock is running.")
        later = replace(match, deadline=match.deadline + action.ms, time_back=match.time_back + action.ms)
        return later, state, ()
    if match.seats is None:
        if isinstance(action, Seating):
            return match, state, ()
        if isinstance(action, Begin):
            return _begin(rules, setup, context)
        raise Refusal("not_begun", "The host has not begun the game yet.")
    if isinstance(action, Begin):
        raise Refusal("already_begun", "This game has begun already.")
    if isinstance(action, Seating):
        return _reseat(rules, match, state, action, context)
    if match.deadline is not None and context.at >= match.deadline:
        raise Refusal("too_late", "Time ran out before that move arrived.")
    state, facts = _checked(rules, "step", rules.step(state, action, _on_game_clock(match, context)))
    return _settled(rules, replace(match, unattended=0), state, context.seats), state, facts


def _begin(rules: GameRules[Any], setup: JsonObject, context: Context) -> Step:
    least, seated = rules.players.least, len(context.seats.occupied)
    if seated < least:
        raise Refusal("too_few_players", f"This game needs {least} players, and has {seated} so far.")
    # A copy through JSON, so that `start` sees what a replay will show it, and cannot alter the event.
    state = rules.start(msgspec.json.decode(msgspec.json.encode(setup)), context)
    return _settled(rules, Match(), state, context.seats), state, ()


def _reseat(rules: GameRules[Any], match: Match, state: Any, action: Seating, context: Context) -> Step:
    players = rules.players
    if isinstance(action, TakeHost):
        return replace(match, seats=context.seats), state, ()
    if not players.drop_in:
        if isinstance(action, Join):
            raise too_late_to_join()
        if not defines(rules, "reseat") or not context.seats.occupied:
            return _closed(match), state, ()
    state, facts = _checked(rules, "reseat", rules.reseat(state, _on_game_clock(match, context)))
    match = _settled(rules, match, state, context.seats)
    too_few = not players.drop_in and len(context.seats.occupied) < players.least
    return _closed(match) if too_few and match.results is None else match, state, facts


def _time_up(rules: GameRules[Any], match: Match, state: Any, context: Context) -> Step:
    due = match.deadline
    if due is None or context.at < due:
        raise Refusal("too_early", "Time is not up yet.")
    try:
        state, facts = _checked(rules, "time_up", rules.time_up(state, _on_game_clock(match, context)))
    except Refusal as refusal:
        raise ValueError(f"`time_up` cannot refuse, but it said: {refusal}") from refusal
    match = _settled(rules, replace(match, unattended=match.unattended + 1), state, context.seats)
    if match.deadline is not None and match.deadline <= due:
        raise ValueError("After `time_up`, `deadline` must give a later time, or None.")
    abandoned = match.results is None and match.unattended >= MAX_UNATTENDED
    return _closed(match) if abandoned else match, state, facts


def _checked(rules: GameRules[Any], method: str, given: object) -> tuple[Any, Sequence[Fact]]:
    """What one of the rules' methods returned, if it is a state and its facts."""
    if not (isinstance(given, tuple) and len(given) == 2 and isinstance(given[1], list | tuple)):
        raise TypeError(f"`{method}` must return a state and a list of facts, not {given!r:.200}.")
    for fact in given[1]:
        if not isinstance(fact, Fact):
            raise TypeError(f"`{method}` gave {fact!r:.200} among its facts, which is not a Fact.")
        if fact.sealed and rules.secrets is None:
            raise TypeError(f"{type(fact).__name__} is sealed, so the rules need `secrets = Secrets()`.")
    return given


def _settled(rules: GameRules[Any], match: Match, state: Any, seats: Seats) -> Match:
    """Asks the rules whether the game is over, and if not, when its next deadline is."""
    if (given := rules.results(state, seats)) is not None:
        if isinstance(given, Mapping | int | str):
            raise TypeError(f"`results` must return None, `ranked(...)` or `together(...)`, not {given!r}.")
        results = tuple(msgspec.convert(msgspec.to_builtins(list(given)), list[SeatResult]))
        named = [result.seat for result in results]
        if len(set(named)) < len(named) or not set(named) >= set(seats.occupied):
            raise ValueError(f"`results` must name each of the seats {seats.occupied} once, not {named}.")
        if not all(1 <= result.rank <= MAX_RANK for result in results):
            ranks = [result.rank for result in results]
            raise ValueError(f"`results` must give ranks from 1, the best, to {MAX_RANK:,}, not {ranks}.")
        status = status_of([result for result in results if result.seat in seats.occupied])
        return replace(match, seats=seats, status=status, results=results, deadline=None)
    due = rules.deadline(state)
    if due is not None and (type(due) is not int or not 0 <= due <= MAX_INTEGER // 2):
        raise ValueError(f"`deadline` must give whole milliseconds, as `context.at` does, not {due!r}.")
    return replace(match, seats=seats, deadline=None if due is None else due + match.time_back)


def _closed(match: Match) -> Match:
    return replace(match, status="closed", deadline=None)


def _on_game_clock(match: Match, context: Context) -> Context:
    return replace(context, at=context.at - match.time_back) if match.time_back else context
