"""What an action led to, in order: enough to animate it and to explain every number."""

from toadstool.rules import Fact
from toadstool_festival.engine.setup import Food
from toadstool_festival.engine.state import Festival, Outcome


class Searched(Fact, frozen=True, tag="searched"):
    """A player tried `tree`, and the mushroom was under `hiding_place`."""

    tree: int
    hiding_place: int


class Found(Fact, frozen=True, tag="found"):
    food: Food


class Missed(Fact, frozen=True, tag="missed"):
    """A forage for `food` found nothing."""

    food: Food


class Ate(Fact, frozen=True, tag="ate"):
    """`satisfaction` is the guest's level after the meal."""

    guest: int
    food: Food
    liked: bool
    satisfaction: int


class Cheered(Fact, frozen=True, tag="cheered"):
    """A guest gained because its pet or friend, `by`, enjoyed a meal."""

    guest: int
    by: int
    satisfaction: int


class Arrived(Fact, frozen=True, tag="arrived"):
    guest: int
    name: str


class Departed(Fact, frozen=True, tag="departed"):
    guest: int


class Bonded(Fact, frozen=True, tag="bonded"):
    friend: int
    pet: int


class Parted(Fact, frozen=True, tag="parted"):
    """A goodbye ended the bond of `guest`, who stays."""

    guest: int


class Ended(Fact, frozen=True, tag="ended"):
    outcome: Outcome


AnyFact = Searched | Found | Missed | Ate | Cheered | Arrived | Departed | Bonded | Parted | Ended

Result = tuple[Festival, list[AnyFact]]
