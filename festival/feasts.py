"""The impure half of Feast: from content tables and fresh randomness to a deal, and bots that stand in."""

import secrets
from collections.abc import Iterable
from functools import lru_cache
from typing import cast

from msgspec.structs import replace

from toadstool.game import Opening
from toadstool.rules import Invalid, JsonObject, Refusal, to_json
from toadstool.server import clock, pool
from toadstool_festival.feast import bot, display, hindsight, trials
from toadstool_festival.feast.actions import CallTime
from toadstool_festival.feast.dealer import deal
from toadstool_festival.feast.levels import Character, Level, Serving, Wave
from toadstool_festival.feast.rules import FEAST, require_time_is_up
from toadstool_festival.feast.setup import MAX_PLACES, FeastSetup, Likes, Spot
from toadstool_festival.feast.state import Feast
from toadstool_festival.feast.wood import Stocks
from toadstool_festival.models import (
    BUILT_IN_LEVELS,
    FEAST_KEY,
    FeastGuest,
    FeastLevel,
    FeastSpot,
    FeastTable,
    FeastWave,
)
from toadstool_festival.wire import FeastOptions

GENTLEST = BUILT_IN_LEVELS[0]
REVIEWING_SECONDS = 30


def open_feast(options: FeastOptions, team: int = 1) -> Opening:
    """`team` is how many are coming already."""
    places = options.seats or min(team, MAX_PLACES)
    if places < team:
        raise Refusal("room_full", f"There are {team} of you, and this feast would seat {places}.")
    if options.guided and places > 1:
        raise Invalid("bad_options", "A guided feast is for one player.")
    level, secret = _level_called(options.difficulty or GENTLEST), secrets.token_bytes(32)
    setup = trials.guided_deal(level, secret) if options.guided else deal(level, places, secret)
    return Opening(to_json(replace(setup, clock=options.clock)), rules=FEAST.version)


def options_after(setup: FeastSetup) -> JsonObject:
    level_remains = FeastLevel.objects.filter(key=setup.difficulty).exists()
    return {
        "preset": FEAST_KEY,
        "difficulty": setup.difficulty if level_remains else None,
        "clock": setup.clock,
    }


def answered(feast: Feast, action: CallTime, seat: int) -> CallTime:
    """For every place, as one that has chosen may be left, and its choice dropped, before this is applied."""
    require_time_is_up(feast, action, seat, clock.now())
    views = [display.view(feast, place) for place in range(feast.setup.places)]
    return replace(action, answer=pool.run(bot.stand_in, views))


@lru_cache(maxsize=64)
def slip_in(feast: Feast) -> hindsight.Slip | None:
    """Everybody at the table asks for it, so the answer is kept."""
    return pool.run(hindsight.find_slip, feast.setup, feast.history, seconds=REVIEWING_SECONDS)


def level_of(row: FeastLevel, waves: Iterable[FeastWave], tables: Iterable[FeastTable]) -> Level:
    """The waves and tables are passed in so that the admin can try some that are not saved yet."""
    spots = list(FeastSpot.objects.all())
    return Level(
        key=row.key,
        title=row.title,
        waves=tuple(Wave(each.round, each.patience) for each in sorted(waves, key=lambda wave: wave.round)),
        servings=tuple(map(_serving, sorted(tables, key=lambda table: table.places))),
        trees=tuple(Spot(spot.name, spot.picture) for spot in spots if spot.is_tree),
        bushes=tuple(Spot(spot.name, spot.picture) for spot in spots if not spot.is_tree),
        cast=tuple(map(_character, FeastGuest.objects.select_related("pet").order_by("pk"))),
    )


def saved_level(row: FeastLevel) -> Level:
    return level_of(row, row.waves.all(), row.tables.all())


def _level_called(key: str) -> Level:
    row = FeastLevel.objects.filter(key=key).first()
    if row is None:
        keys = ", ".join(FeastLevel.objects.filter(listed=True).values_list("key", flat=True))
        raise Invalid("bad_options", f"There is no such difficulty. Choose one of: {keys}.")
    return saved_level(row)


def _serving(table: FeastTable) -> Serving:
    stocks = Stocks(table.rich, table.fair, table.thin)
    return Serving(table.places, table.guests, table.pins, table.effort, stocks)


def _character(guest: FeastGuest) -> Character:
    pet = guest.pet.name if guest.pet else None
    return Character(guest.name, cast(Likes, guest.likes), guest.picture or None, guest.resistant, pet)
