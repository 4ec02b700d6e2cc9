"""Pockets, the smallest game that seals everything that can be: setup, draws, a field and a fact.

Each player finds some acorns, and secretly puts some in the pot. The team wins if the pot hits a hidden goal.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from toadstool.rules import Action, Close, Fact, Refusal, Secrets, View, read

MOST = 1000


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    players: Annotated[int, Meta(ge=1, le=8)] = 2
    goal: Annotated[int, Meta(ge=0, le=8 * MOST)] = 7


class State(Struct, frozen=True):
    goal: int
    pockets: tuple[int, ...]  # by seat
    gifts: tuple[int | None, ...]
    status: str = "playing"


class Sight(View, frozen=True):
    status: str
    given: list[int]
    goal: int | None
    pockets: list[int | None]
    gifts: list[int | None]


class Give(Action, frozen=True, tag="give"):
    sealed = ("acorns",)

    acorns: Annotated[int, Meta(ge=0, le=MOST)]


class Gave(Fact, frozen=True, tag="gave"):
    pass


class Emptied(Fact, frozen=True, tag="emptied"):
    sealed = True


class PocketsRules:
    version = "pockets/1"
    actions = Give | Close
    secrets = Secrets(setup=("goal",), opening_bytes=256, event_bytes=128)

    def start(self, setup, context):
        setup = read(setup, Setup, "setup")
        pockets = tuple(5 + context.dice.choose(MOST - 5) for _ in range(setup.players))
        return State(setup.goal, pockets, (None,) * setup.players)

    def step(self, state, action, context):
        if isinstance(action, Close):
            return replace(state, status="closed"), []
        seat = context.seat
        if state.gifts[seat] is not None:
            raise Refusal("given", "You have given already.")
        if action.acorns > state.pockets[seat]:
            raise Refusal("too_few", f"You have only {state.pockets[seat]} acorns.")
        gifts = (*state.gifts[:seat], action.acorns, *state.gifts[seat + 1 :])
        status = "playing" if None in gifts else "won" if sum(gifts) == state.goal else "lost"
        emptied = [Emptied()] if action.acorns == state.pockets[seat] else []
        return replace(state, gifts=gifts, status=status), [*emptied, Gave()]

    def reseat(self, state, context):
        if context.seats.issued > len(state.pockets):
            raise Refusal("room_full", "Every pocket has an owner.")
        return state, []

    def view(self, state, seats, viewer):
        def known(values):
            return [value if viewer in (seat, "all") else None for seat, value in enumerate(values)]

        given = [seat for seat, gift in enumerate(state.gifts) if gift is not None]
        goal = state.goal if viewer == "all" else None
        return Sight(state.status, given, goal, known(state.pockets), known(state.gifts))

    def is_over(self, state):
        return state.status != "playing"


def give_three(outlook):
    return None if outlook.seat in outlook.view["given"] else {"type": "give", "acorns": 3}
