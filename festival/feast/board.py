"""The feast between two rounds, as everybody sees it."""

from typing import Literal

from msgspec import Struct

from toadstool_festival.feast.setup import REST, Choice, FeastSetup, Invitation, Order
from toadstool_festival.feast.wood import SPOTS, crop_of

HANDFUL = 3  # what a lone forager takes
BASKET = 5
MAY_GO_HUNGRY = 1

FORAGES = tuple(Choice("forage", spot) for spot in SPOTS)

Outcome = Literal["won", "lost"]


def handful(crowd: int) -> int:
    return max(1, HANDFUL + 1 - crowd)


class Basket(Struct, frozen=True):
    spot: int | None = None  # it holds the food of one spot at a time
    count: int = 0

    def holding(self, spot: int) -> int:
        return self.count if spot == self.spot else 0


class Patch(Struct, frozen=True):
    """What has been seen of a spot."""

    taken: int = 0
    empty: bool = False  # known only once somebody has come up short
    tasted: bool | None = None  # whether it poisoned a guest who does not resist


class Diner(Struct, frozen=True):
    id: int
    name: str
    picture: str | None  # an animal's; null for a friend
    resistant: bool
    companion: int | None
    arrives: int
    last_round: int  # in which they can be served
    order: Order
    wants: Order  # the rest of it
    status: Literal["coming", "waiting", "content", "hungry", "poisoned"]
    satisfaction: int = 0  # their face: 0 with nothing, 1 with some, 2 with half and 3 with all

    @property
    def gone(self) -> bool:
        return self.status not in ("coming", "waiting")


class Board(Struct, frozen=True):
    round: int
    baskets: tuple[Basket, ...]  # by place
    patches: tuple[Patch, ...]  # by spot
    guests: tuple[Diner, ...]

    @property
    def unfed(self) -> int:
        return sum(guest.status in ("hungry", "poisoned") for guest in self.guests)

    @property
    def outcome(self) -> Outcome | None:
        if self.unfed > MAY_GO_HUNGRY:
            return "lost"
        return "won" if all(guest.gone for guest in self.guests) else None

    @property
    def stars(self) -> int:
        if self.outcome != "won":
            return 0
        return 1 if any(guest.status == "poisoned" for guest in self.guests) else 3 - self.unfed

    def choices(self, place: int) -> list[Choice]:
        """The legal choices. They depend only on the public board, so a refusal gives no secret away."""
        basket = self.baskets[place]
        spots = [spot for spot in SPOTS if not self.patches[spot].empty and basket.holding(spot) < BASKET]
        serves = []
        if basket.spot is not None:
            crop = crop_of(basket.spot)
            waiting = [guest for guest in self.guests if guest.status == "waiting" and guest.wants.of(crop)]
            serves = [Choice("serve", guest=guest.id) for guest in waiting]
        return [*(FORAGES[spot] for spot in spots), *serves, REST]


def opening_board(setup: FeastSetup) -> Board:
    guests = tuple(_diner(index, guest) for index, guest in enumerate(setup.guests))
    return Board(1, (Basket(),) * setup.places, (Patch(),) * len(SPOTS), guests)


def _diner(index: int, guest: Invitation) -> Diner:
    return Diner(
        id=index,
        name=guest.name,
        picture=guest.picture,
        resistant=guest.resistant,
        companion=guest.companion,
        arrives=guest.arrives,
        last_round=guest.arrives + guest.patience - 1,
        order=guest.order,
        wants=guest.order,
        status="waiting" if guest.arrives == 1 else "coming",
    )
