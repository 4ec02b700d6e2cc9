"""What a player can ask for."""

from typing import Annotated, Literal

from msgspec import Meta

from toadstool.rules import Action, Close, Natural
from toadstool_festival.feast.setup import MAX_PLACES, Choice, GuestIndex
from toadstool_festival.feast.wood import SpotIndex


class Choose(Action, frozen=True, tag="choose"):
    """Seal your choice for this round, or change it. Every kind looks the same in the log."""

    sealed = ("kind", "spot", "guest")

    round: Natural
    kind: Literal["forage", "serve", "rest"]
    spot: SpotIndex | None = None
    guest: GuestIndex | None = None

    @classmethod
    def of(cls, round: int, choice: Choice) -> "Choose":
        return cls(round, choice.kind, choice.spot, choice.guest)

    @property
    def choice(self) -> Choice:
        return Choice(self.kind, self.spot, self.guest)


class PinClue(Action, frozen=True, tag="pin_clue"):
    """Spend a pin to show everybody one of your clues, named by its index among them."""

    clue: Natural


class PinChoice(Action, frozen=True, tag="pin_choice"):
    """Spend a pin to show what you have chosen, which is then final."""

    round: Natural


class CallTime(Action, frozen=True, tag="call_time"):
    """End a round that has waited long enough. A bot chooses for each who has not, from what they know."""

    sealed = ("answer",)

    round: Natural
    answer: Annotated[tuple[Choice, ...], Meta(max_length=MAX_PLACES)] = ()  # by place


class Resume(Action, frozen=True, tag="resume"):
    """Say that you are back, so that the others wait for you again."""


AnyFeastAction = Choose | PinClue | PinChoice | CallTime | Resume | Close
