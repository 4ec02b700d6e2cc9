"""What a player can ask for. None carries a turn: simultaneous actions all land if the rules allow each."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from toadstool.rules import Action, Close, Natural, clean_text
from toadstool_festival.engine.setup import TREES, Food, Taste


class Forage(Action, frozen=True, tag="forage"):
    """Look for one piece of food. Where there are trees, a mushroom forage that names none tries tree 0."""

    food: Literal["mushroom", "berry"] = "mushroom"
    tree: Annotated[int, Meta(ge=0, lt=TREES)] | None = None


class Feed(Action, frozen=True, tag="feed"):
    guest: Natural
    food: Food = "mushroom"


class Invite(Action, frozen=True, tag="invite"):
    """Add a friend, or an animal of a species. A blank name is drawn, and so is a friend's missing taste."""

    typed = ("name",)

    name: str = ""
    species: str | None = None
    likes: Taste | None = None
    bond: Natural | None = None  # the new friend's pet, or the new animal's friend

    def __post_init__(self) -> None:
        # Cleaned here, so that padding around a name never reaches the log.
        force_setattr(self, "name", clean_text(self.name))


class Bond(Action, frozen=True, tag="bond"):
    """Make an animal a friend's favourite."""

    friend: Natural
    pet: Natural


class Goodbye(Action, frozen=True, tag="goodbye"):
    guest: Natural


AnyAction = Forage | Feed | Invite | Bond | Goodbye | Close
