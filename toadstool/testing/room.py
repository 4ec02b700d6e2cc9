"""Given a room, when a seat acts, then these facts follow."""

import hashlib
from collections.abc import Sequence
from copy import copy, deepcopy
from typing import Any, Self

import msgspec

from toadstool.kernel import chance, declarations, log
from toadstool.kernel import table as kernel
from toadstool.kernel.actions import CLOCK_ACTIONS, Join, Parent, read_action
from toadstool.kernel.rules import AnyRules, Viewer, players_of
from toadstool.rules import Action, Fact, JsonObject, Outlook, Refusal, SeatResult, read
from toadstool.testing.dice import LoadedDice

SECRET = bytes(range(32))
START = 1_800_000_000_000


def given(
    rules: AnyRules,
    setup: JsonObject | None = None,
    *,
    players: int | None = None,
    seed: int = 0,
    dice: Sequence[Any] = (),
    begin: bool = True,
) -> "Room":
    """A new game, with its players in seats 0, 1 and so on. By default they are as few as the rules allow.

    Each `seed` deals another hand. `dice` chooses the deal, as in `when`. With `begin=False`, a game that
    has a waiting room stays there.
    """
    declarations.check(rules)
    limits = players_of(rules)
    count = limits.least if players is None else players
    room = Room(rules, setup, players=count, secret=secret_of(seed), dice=dice if limits.drop_in else ())
    if begin and not room.table.begun:
        room.begin(dice=dice)
    return room


def secret_of(seed: int) -> bytes:
    return hashlib.sha256(str(seed).encode()).digest() if seed else SECRET


class Room:
    """A game under test, as `given` makes it. Its clock moves only when it is told to."""

    def __init__(
        self,
        rules: AnyRules,
        setup: JsonObject | None = None,
        *,
        players: int = 1,
        secret: bytes = SECRET,
        name: str = "room",
        parent: Parent | None = None,
        now: int = START,
        draws: Sequence[int] | None = None,
        dice: Sequence[Any] = (),
    ) -> None:
        declarations.check(rules)
        self.secret = secret
        self.now = now  # the server's clock, in milliseconds
        loaded = self._dice(0, draws, dice)
        self.table, first = kernel.create(
            name, rules, setup or {}, secret=secret, at=now, parent=parent, dice=loaded
        )
        self.events = [first]  # the log so far
        self.outcomes = [loaded.outcomes]  # for each event, what its rolls, shuffles and samples gave
        for _ in range(1, players):
            self.join()

    @property
    def state(self) -> Any:
        """The rules' own state. It is None in a waiting room."""
        return self.table.state

    @property
    def view(self) -> JsonObject:
        """What a spectator sees."""
        return self.table.view()

    def view_of(self, viewer: Viewer) -> JsonObject:
        """What this viewer is sent, as JSON, with the fields that the server adds."""
        return self.table.view(viewer)

    @property
    def results(self) -> Sequence[SeatResult] | None:
        """None until the game is over."""
        return self.table.results

    def moves(self, seat: int = 0) -> list[JsonObject]:
        """The seat's legal moves, as `GET rooms/ID/moves` gives them."""
        return self.table.legal_moves(seat)

    def outlook(self, seat: int = 0) -> Outlook:
        """What a bot in this seat would be given, for calling a strategy."""
        return Outlook.of(self.table, seat)

    def lines(self) -> list[bytes]:
        """The log, as a server would export it."""
        return [log.to_line(event).encode() for event in self.events]

    def branch(self) -> Self:
        """A room that goes its own way from here."""
        other = copy(self)
        other.events, other.outcomes = list(self.events), list(self.outcomes)
        return other

    def join(self, seat: int | None = None) -> list[JsonObject]:
        """Seat a newcomer, or one who comes back to `seat`."""
        return self.apply({"type": "join"}, seat=self.table.seats.issued if seat is None else seat)

    def begin(self, *, dice: Sequence[Any] = ()) -> None:
        """The host ends the waiting room."""
        self.apply({"type": "begin"}, seat=self.table.seats.occupied[0], dice=dice)

    def sleep(self, seconds: float) -> "Outcome":
        """Let time pass. Each deadline on the way gets its `time_up`, and the outcome has their facts."""
        until, facts = self.now + round(seconds * 1000), []
        while (due := self.table.deadline) is not None and due <= until:
            self.now = max(self.now, due)
            facts += self.apply({"type": "time_up"})
        self.now = until
        return Outcome(facts, self.view)

    def time_up(self, *, dice: Sequence[Any] = ()) -> "Outcome":
        """Let time pass until the next deadline."""
        require(self.table.deadline is not None, "No clock is running.")
        self.now = max(self.now, self.table.deadline or 0)
        return Outcome(self.apply({"type": "time_up"}, dice=dice), self.view)

    def when(
        self,
        action: Action | JsonObject,
        *,
        seat: int = 0,
        draws: Sequence[int] | None = None,
        dice: Sequence[Any] = (),
    ) -> "Outcome":
        """The seat makes a move. Follow it with `then` or `then_refused`.

        `dice` has an entry for each `roll`, `shuffle` or `sample` in turn: a number for a roll, and otherwise
        the items that are to come first. `draws` are what `choose` gives in turn. All must be used.
        """
        before = deepcopy(self.state)
        result: list[JsonObject] | Refusal
        try:
            result = self.apply(action, seat=seat, draws=draws, dice=dice)
        except Refusal as refusal:
            require(self.state == before, f"{action} was refused, but changed the state.")
            result = refusal
        return Outcome(result, self.view_of(seat))

    def apply(
        self,
        action: Action | JsonObject,
        *,
        seat: int = 0,
        draws: Sequence[int] | None = None,
        dice: Sequence[Any] = (),
    ) -> list[JsonObject]:
        """As `when`, but it gives the facts, sealed ones included, or raises the Refusal."""
        made = self.replay(_as_json(action) if isinstance(action, Action) else action, seat, draws, dice)
        require(draws is None or made.draws == list(draws), f"Of the draws {draws}, it used {made.draws}.")
        used = len(self.outcomes[made.seq])
        require(used >= len(dice), f"Of the dice {dice}, it used {used}.")
        return made.facts

    def replay(
        self, action: JsonObject, seat: int, draws: Sequence[int] | None, dice: Sequence[Any]
    ) -> log.Event:
        """As `apply`, but it may leave draws and dice unused, and gives the event with nothing sealed."""
        by_server, loaded = self._by_server(action), self._dice(self.table.draws_used, draws, dice)
        steps = kernel.decide_all(
            self.table,
            seat,
            by_server or read_action(self.table.rules, action),
            action_id=None if by_server else f"a{len(self.events)}",
            secret=self.secret,
            at=self.now,
            dice=loaded,
        )
        self.table = steps[-1][0]
        self.events += [event for _, event in steps]
        self.outcomes += [loaded.outcomes, []][: len(steps)]
        return self.table.opened(steps[0][1])

    def _by_server(self, action: JsonObject) -> Action | None:
        kind = str(action.get("type"))
        if self.table.match and kind in CLOCK_ACTIONS:
            return read(action, CLOCK_ACTIONS[kind], f"{kind} action")
        return Join() if kind == "join" else None

    def _dice(self, used: int, draws: Sequence[int] | None, dice: Sequence[Any]) -> LoadedDice:
        if draws is None:
            return LoadedDice(lambda index: chance.draw(self.secret, used + index), dice)
        return LoadedDice(draws.__getitem__, dice)


class Outcome:
    """What came of an action. Call one of its methods, or a refusal will go unnoticed."""

    def __init__(self, result: list[JsonObject] | Refusal, view: JsonObject) -> None:
        self._result, self._view = result, view

    def then(self, *facts: Fact | JsonObject, **view: Any) -> list[JsonObject]:
        """It was accepted. If `facts` are given it made just those, and the actor's view now has the fields
        in `view`. Fields that you leave out of the view, or of a fact that is a dict, are not compared."""
        __tracebackhide__ = True
        made = self._result
        if isinstance(made, Refusal):
            raise AssertionError(f"It was refused with {made.code!r}: {made.detail}")
        same = len(made) == len(facts) and all(map(_holds, made, facts))
        require(same or not facts, f"Its facts were {made}, not {list(facts)}.")
        require(_holds(self._view, view), f"The view is {self._view}, which does not hold {view}.")
        return made

    def then_refused(self, code: str) -> str:
        """It was refused with this code. Gives the refusal's sentence."""
        __tracebackhide__ = True
        refusal = self._result
        if not isinstance(refusal, Refusal):
            raise AssertionError(f"It was accepted, with the facts {refusal}.")
        require(refusal.code == code, f"It was refused with {refusal.code!r}, not {code!r}: {refusal.detail}")
        return refusal.detail


def require(holds: bool, complaint: str) -> None:
    __tracebackhide__ = True  # pytest then points at the test's own line
    if not holds:
        raise AssertionError(complaint)


def _holds(whole: JsonObject, part: Fact | JsonObject) -> bool:
    if isinstance(part, Fact):
        return whole == _as_json(part)
    return all(name in whole and whole[name] == value for name, value in _as_json(part).items())


def _as_json(value: msgspec.Struct | JsonObject) -> JsonObject:
    """So that a test may write structs, tuples and dicts by seat, as the rules do."""
    return msgspec.json.decode(msgspec.json.encode(value), type=JsonObject)
