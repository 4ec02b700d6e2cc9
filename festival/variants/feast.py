"""Feast: everybody chooses at once, and each knows a secret."""

import secrets
from collections.abc import Callable, Sequence

import msgspec
from msgspec.structs import replace

from toadstool.game import Opening, Players, Preview, Progress, Table, Variant
from toadstool.parts import (
    Answers,
    Bots,
    Deals,
    Listings,
    Records,
    Rounds,
    TimedAction,
    TimedActions,
    TypedText,
)
from toadstool.rules import Action, Invalid, JsonObject, Refusal, Strategy, read, to_json
from toadstool.server import clock, pool
from toadstool_festival import previews, rounds
from toadstool_festival.feast import bot, display, places, timekeeping, trials
from toadstool_festival.feast.actions import CallTime, Resume
from toadstool_festival.feast.dealer import deal
from toadstool_festival.feast.levels import Level
from toadstool_festival.feast.referee import FeastReferee
from toadstool_festival.feast.rules import FEAST, require_time_is_up
from toadstool_festival.feast.setup import MAX_PLACES, FeastSetup
from toadstool_festival.feast.views import FeastGlimpse
from toadstool_festival.models import BUILT_IN_LEVELS, FEAST_KEY, FeastLevel
from toadstool_festival.wire import FeastOptions

GENTLEST = BUILT_IN_LEVELS[0]


class Feast(Variant, Answers, Bots, Deals, Listings, Records, Rounds, TimedActions, TypedText):
    name = "feast"
    title = "Feast"
    description = "All choose at once, and each knows a secret."
    versions = (FEAST,)
    players = Players(1, MAX_PLACES, usual=3)
    options = FeastOptions
    answered = (CallTime,)
    automatic = (CallTime, Resume)
    referees = {FEAST.version: FeastReferee}

    def open(self, options: JsonObject, *, staff: bool) -> Opening:
        return _open(_read(options))

    def seeded_deals(self, options: JsonObject) -> Callable[[bytes], Opening]:
        return _dealer(_read(options))

    def rematch(self, table: Table, options: JsonObject, seats: Sequence[int | None]) -> Opening | None:
        """A feast is dealt afresh, with a place for each who is coming."""
        if options.get("preset", FEAST_KEY) != FEAST_KEY:
            return None
        return _open(_read(_options_after(table.state.setup) | options), team=len(seats))

    def answer(self, table: Table, seat: int, action: Action) -> Action:
        if not isinstance(action, CallTime):
            return action
        feast = table.state
        require_time_is_up(feast, action, seat, clock.now())
        # A bot chooses for every place, since a player who has chosen may leave before this is applied.
        views = [display.view(feast, place) for place in range(feast.setup.places)]
        return replace(action, answer=pool.run(bot.stand_in, views))

    def timed_action(self, table: Table) -> TimedAction | None:
        call = timekeeping.next_call(table.state, table.at)
        return call and TimedAction(*call, CallTime(table.state.board.round))

    def strategy(self, table: Table) -> Strategy:
        return bot.strategy

    def may_act(self, table: Table, seat: int) -> bool:
        return places.due_at(table.state) is not None

    def status(self, table: Table) -> str:
        return str(table.state.status)

    def summary(self, table: Table) -> JsonObject:
        return to_json(display.glimpse(table.state))

    def preview(self, summary: JsonObject) -> Preview:
        return previews.of_feast(msgspec.convert(summary, FeastGlimpse))

    def free_places(self, table: Table) -> int:
        return len(places.free_places(table.state))

    def helped(self, table: Table) -> bool:
        return bool(table.state.setup.guided)

    def score(self, table: Table, seat: int) -> int:
        return rounds.feast_score(display.glimpse(table.state))

    def progress(self, table: Table) -> Progress:
        game = display.glimpse(table.state)
        done = game.rounds if game.outcome else min(game.round - 1, game.rounds)
        return Progress(done, game.rounds, f"Round {min(game.round, game.rounds)} of {game.rounds}")

    def allows_text(self, table: Table) -> bool:
        return places.due_at(table.state) is None


def _read(options: JsonObject) -> FeastOptions:
    return read(options, FeastOptions, "festival options", "bad_options")


def _open(options: FeastOptions, team: int = 1) -> Opening:
    return _dealer(options, team)(secrets.token_bytes(32))


def _dealer(options: FeastOptions, team: int = 1) -> Callable[[bytes], Opening]:
    """`team` is how many are coming already."""
    places = options.seats or min(team, MAX_PLACES)
    if places < team:
        raise Refusal("room_full", f"There are {team} of you, and this feast would seat {places}.")
    if options.guided and places > 1:
        raise Invalid("bad_options", "A guided feast is for one player.")
    level = _level_called(options.difficulty or GENTLEST)

    def dealt(secret: bytes) -> Opening:
        setup = trials.guided_deal(level, secret) if options.guided else deal(level, places, secret)
        return Opening(to_json(replace(setup, clock=options.clock)), rules=FEAST.version)

    return dealt


def _options_after(setup: FeastSetup) -> JsonObject:
    level_remains = FeastLevel.objects.filter(key=setup.difficulty).exists()
    return {
        "preset": FEAST_KEY,
        "difficulty": setup.difficulty if level_remains else None,
        "clock": setup.clock,
    }


def _level_called(key: str) -> Level:
    row = FeastLevel.objects.filter(key=key).first()
    if row is None:
        keys = ", ".join(FeastLevel.objects.filter(listed=True).values_list("key", flat=True))
        raise Invalid("bad_options", f"There is no such difficulty. Choose one of: {keys}.")
    return row.saved_level()
