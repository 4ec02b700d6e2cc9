"""Everyone dips into a bag of acorns until the pile reaches the goal."""

from typing import Annotated

from msgspec import Meta, Struct

from toadstool.kernel.refusal import Refusal
from toadstool.kernel.rules import Action, Close, Context, Fact, View
from toadstool.kernel.seats import Seats
from toadstool.kernel.shapes import JsonObject, read


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    goal: Annotated[int, Meta(ge=1, le=1_000_000)] = 20


class Pile(View, frozen=True):
    """The state. It hides nothing, so it is its own view."""

    goal: int
    acorns: int = 0
    status: str = "playing"


class Dip(Action, frozen=True, tag="dip"):
    pass


class Found(Fact, frozen=True, tag="found"):
    acorns: int


class LuckyDipRules:
    version = "dip/1"
    actions = Dip | Close

    def start(self, setup: JsonObject, context: Context) -> Pile:
        return Pile(read(setup, Setup, "setup").goal)

    def step(self, pile: Pile, action: Dip | Close, context: Context) -> tuple[Pile, list[Fact]]:
        if isinstance(action, Close):
            return Pile(pile.goal, pile.acorns, "closed"), []
        if pile.status != "playing":
            raise Refusal("game_over", "The pile is big enough already.")
        found = 1 + context.dice.choose(3)
        acorns = pile.acorns + found
        return Pile(pile.goal, acorns, "won" if acorns >= pile.goal else "playing"), [Found(found)]

    def reseat(self, pile: Pile, context: Context) -> tuple[Pile, list[Fact]]:
        return pile, []

    def view(self, pile: Pile, seats: Seats) -> Pile:
        return pile
