"""Whole games played by scripts, through the real rules, each seat from its own view."""

from collections.abc import Callable, Sequence
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from toadstool.rules import Context, Dice, Seats
from toadstool_festival.feast import bot, display
from toadstool_festival.feast.actions import Choose, PinClue
from toadstool_festival.feast.dealer import deal
from toadstool_festival.feast.levels import Level
from toadstool_festival.feast.rules import FEAST
from toadstool_festival.feast.setup import Choice, FeastSetup
from toadstool_festival.feast.state import Feast, lay_feast
from toadstool_festival.feast.views import FeastView

GUIDED_ATTEMPTS = 12


class Script(Struct, frozen=True):
    choose: Callable[[FeastView], Choice]
    pin: Callable[[FeastView], PinClue | None] | None = None


PLANNER = Script(bot.choose, bot.worth_pinning)


def play(setup: FeastSetup, team: Sequence[Script]) -> Feast:
    """In each round everybody pins what they want to, and then everybody chooses."""
    places = range(setup.places)
    contexts = [Context(seat, 1, Seats(tuple(places), setup.places), Dice.recorded(())) for seat in places]
    feast = lay_feast(setup)
    for context in contexts:
        feast, _ = FEAST.reseat(feast, context)
    while feast.status == "playing":
        views = [display.view(feast, place) for place in places]
        pins = (
            (place, pin)
            for place, script in enumerate(team)
            if script.pin and (pin := script.pin(views[place]))
        )
        if pinning := next(pins, None):
            feast, _ = FEAST.step(feast, pinning[1], contexts[pinning[0]])
            continue
        for script, view, context in zip(team, views, contexts, strict=True):
            feast, _ = FEAST.step(feast, Choose.of(view.round, script.choose(view)), context)
    return feast


def guided_deal(level: Level, secret: bytes) -> FeastSetup:
    """A solo deal in which following the advice makes every guest content, unless the level has few such."""
    for attempt in range(GUIDED_ATTEMPTS):
        setup = deal(level, 1, sha256(secret + bytes([attempt])).digest())
        if play(setup, [PLANNER]).board.stars == 3:
            break
    return replace(setup, guided=True)


def seeded_deal(level: Level, places: int, seed: str) -> FeastSetup:
    """For measuring. A room's deal never comes from a seed."""
    return deal(level, places, sha256(f"{seed}/{places}".encode()).digest())


def planners_wins(level: Level, places: int, deals: range) -> int:
    setups = (seeded_deal(level, places, f"trial/{number}") for number in deals)
    return sum(play(setup, [PLANNER] * places).status == "won" for setup in setups)
