"""`festival/1`, as the kernel sees it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from toadstool.rules import Close, Context, Dice, JsonObject, Proposal, Refusal, Seats
from toadstool_festival.engine.actions import AnyAction, Bond, Feed, Forage, Goodbye, Invite
from toadstool_festival.engine.facts import Ended, Result
from toadstool_festival.engine.feeding import feed
from toadstool_festival.engine.foraging import forage
from toadstool_festival.engine.guest_list import bond, goodbye, invite
from toadstool_festival.engine.proposals import proposals
from toadstool_festival.engine.setup import Food
from toadstool_festival.engine.state import Festival, Outcome, lay_table
from toadstool_festival.engine.validation import read_setup
from toadstool_festival.engine.view import Scene, scene

FOODS: tuple[Food, ...] = ("mushroom", "berry", "poisonous")


class FestivalRules(Struct, frozen=True):
    @property
    def version(self) -> str:
        return "festival/1"

    @property
    def actions(self) -> Any:
        return AnyAction

    def start(self, setup: JsonObject, context: Context) -> Festival:
        return lay_table(read_setup(setup))

    def step(self, state: Festival, action: AnyAction, context: Context) -> Result:
        if isinstance(action, Close):
            return replace(state, closed=True), []
        if state.outcome is not None:
            raise Refusal("game_over", f"This challenge is already {state.outcome}. Play again for another.")
        state, facts = _play(state, action, context.dice)
        if outcome := _outcome(state):
            return replace(state, outcome=outcome), [*facts, Ended(outcome)]
        return state, facts

    def reseat(self, state: Festival, context: Context) -> Result:
        return state, []

    def view(self, state: Festival, seats: Seats) -> Scene:
        return scene(state)

    def legal_moves(self, view: Scene, seat: int) -> list[Proposal]:
        return proposals(view)

    def is_over(self, state: Festival) -> bool:
        return state.outcome is not None


def _play(festival: Festival, action: Forage | Feed | Invite | Bond | Goodbye, dice: Dice) -> Result:
    match action:
        case Forage():
            return forage(festival, action, dice)
        case Feed():
            return feed(festival, action)
        case Invite():
            return invite(festival, action, dice)
        case Bond():
            return bond(festival, action)
        case Goodbye():
            return goodbye(festival, action)


def _outcome(festival: Festival) -> Outcome | None:
    forages_left, guests = festival.forages_left, festival.guests.values()
    if forages_left is None:
        return None
    if all(guest.content for guest in guests):
        return "won"
    if forages_left > 0:
        return None
    # Bonds need not be considered, since a companion gains only when the eater does.
    on_table = [food for food in FOODS if festival.table.count(food)]
    return None if any(guest.gains_from(food) for guest in guests for food in on_table) else "lost"


RULES = FestivalRules()
