"""Given a room, when a seat acts, then these facts follow."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, cast

from msgspec.structs import replace

from toadstool.kernel import log
from toadstool.kernel import table as kernel
from toadstool.kernel.actions import Join, Parent, read_action
from toadstool.kernel.rules import AnyRules, Viewer
from toadstool.rules import Context, Dice, JsonObject, Refusal

SECRET = bytes(range(32))
START = 1_800_000_000_000


def given(rules: AnyRules, setup: JsonObject | None = None, *, players: int = 1) -> "Room":
    """A new room, with its players in seats 0, 1 and so on."""
    return Room(rules, setup, players=players)


class Room:
    """Played through the same kernel as on a server. Its clock moves only when it is told to."""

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
    ) -> None:
        self.secret, self.now = secret, now
        self.table, first = kernel.create(name, rules, setup or {}, secret=secret, at=now, parent=parent)
        self.events = [first]
        for _ in range(1, players):
            self.join()

    @property
    def state(self) -> Any:
        return self.table.state

    @property
    def view(self) -> JsonObject:
        """What a spectator sees."""
        return self.table.view()

    def view_of(self, viewer: Viewer) -> JsonObject:
        return self.table.view(viewer)

    def lines(self) -> list[bytes]:
        """The log, as a server would export it."""
        return [log.to_line(event).encode() for event in self.events]

    def sleep(self, seconds: float) -> None:
        self.now += round(seconds * 1000)

    def join(self, seat: int | None = None) -> list[JsonObject]:
        """Seat a newcomer, or one who comes back to `seat`."""
        return self.apply({"type": "join"}, seat=self.table.seats.issued if seat is None else seat)

    def when(self, action: JsonObject, *, seat: int = 0, draws: Sequence[int] | None = None) -> "Outcome":
        """`draws` loads the dice: `choose` gives these in turn, and all must be used."""
        before = deepcopy(self.state)
        result: list[JsonObject] | Refusal
        try:
            result = self.apply(action, seat=seat, draws=draws)
        except Refusal as refusal:
            require(self.state == before, f"{action} was refused, but changed the state.")
            result = refusal
        return Outcome(result, self.view_of(seat))

    def apply(
        self, action: JsonObject, *, seat: int = 0, draws: Sequence[int] | None = None
    ) -> list[JsonObject]:
        """As `when`, but it gives the facts, sealed ones included, or raises the Refusal."""
        rules, joining = self.table.rules, action.get("type") == "join"
        loaded = rules if draws is None else cast(AnyRules, LoadedDice(rules, draws))
        steps = kernel.decide_all(
            replace(self.table, rules=loaded),
            seat,
            Join() if joining else read_action(rules, action),
            action_id=None if joining else f"a{len(self.events)}",
            secret=self.secret,
            at=self.now,
        )
        self.table = replace(steps[-1][0], rules=rules)
        self.events += [event for _, event in steps]
        made = self.table.opened(steps[0][1])
        require(draws is None or made.draws == list(draws), f"Of the draws {draws}, it used {made.draws}.")
        return made.facts


class Outcome:
    """What came of an action. A misplaced refusal goes unnoticed unless you call one of its methods."""

    def __init__(self, result: list[JsonObject] | Refusal, view: JsonObject) -> None:
        self._result, self._view = result, view

    def then(self, *facts: JsonObject, **view: Any) -> list[JsonObject]:
        """It was accepted. If `facts` are given it made just those, and the actor's view now has the fields
        in `view`. Fields that you leave out are not compared."""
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


def _holds(whole: JsonObject, part: JsonObject) -> bool:
    return all(name in whole and whole[name] == value for name, value in part.items())


class LoadedDice:
    """The same rules, drawing what a test has chosen."""

    def __init__(self, rules: AnyRules, draws: Sequence[int]) -> None:
        self._rules, self.draws = rules, draws

    def __getattr__(self, name: str) -> Any:
        return getattr(self._rules, name)

    def start(self, setup: JsonObject, context: Context) -> Any:
        return self._rules.start(setup, self._loaded(context))

    def step(self, state: Any, action: Any, context: Context) -> Any:
        return self._rules.step(state, action, self._loaded(context))

    def reseat(self, state: Any, context: Context) -> Any:
        return self._rules.reseat(state, self._loaded(context))

    def _loaded(self, context: Context) -> Context:
        dice = Dice.recorded(self.draws)
        dice.drawn = context.dice.drawn
        return replace(context, dice=dice)
