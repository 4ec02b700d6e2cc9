"""Feast: everybody chooses at once, and each knows a secret."""

from collections.abc import Sequence

import msgspec

from toadstool.game import Opening, Players, Preview, Progress, Table, Variant
from toadstool.parts import Answers, Bots, Listings, Records, Rounds, TimedAction, TimedActions, TypedText
from toadstool.rules import Action, JsonObject, Strategy, read, to_json
from toadstool_festival import feasts, previews, rounds
from toadstool_festival.feast import bot, display, places, timekeeping
from toadstool_festival.feast.actions import CallTime, Resume
from toadstool_festival.feast.referee import FeastReferee
from toadstool_festival.feast.rules import FEAST
from toadstool_festival.feast.setup import MAX_PLACES
from toadstool_festival.feast.views import FeastGlimpse
from toadstool_festival.models import FEAST_KEY
from toadstool_festival.wire import FeastOptions


class Feast(Variant, Answers, Bots, Listings, Records, Rounds, TimedActions, TypedText):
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
        return feasts.open_feast(_read(options))

    def rematch(self, table: Table, options: JsonObject, seats: Sequence[int | None]) -> Opening | None:
        """A feast is dealt afresh, with a place for each who is coming."""
        if options.get("preset", FEAST_KEY) != FEAST_KEY:
            return None
        return feasts.open_feast(_read(feasts.options_after(table.state.setup) | options), team=len(seats))

    def answer(self, table: Table, seat: int, action: Action) -> Action:
        return feasts.answered(table.state, action, seat) if isinstance(action, CallTime) else action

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
