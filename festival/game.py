"""The Festival, as the platform sees it."""

from collections.abc import Sequence

import msgspec

from toadstool.game import Game, Opening, Preview, Progress, Table, require_sound_name
from toadstool.rules import Action, Invalid, JsonObject, Proposal, Strategy, read, to_json
from toadstool_festival import feasts, previews, rounds
from toadstool_festival.content import load_shipped
from toadstool_festival.engine.actions import AnyAction, Invite
from toadstool_festival.engine.facts import AnyFact
from toadstool_festival.engine.proposals import proposals
from toadstool_festival.engine.rules import RULES
from toadstool_festival.engine.view import Glimpse, Scene, glimpse
from toadstool_festival.feast import bot, display, places
from toadstool_festival.feast.actions import AnyFeastAction, CallTime, Resume
from toadstool_festival.feast.facts import AnyFeastFact
from toadstool_festival.feast.referee import FeastReferee
from toadstool_festival.feast.rules import FEAST
from toadstool_festival.feast.views import FeastGlimpse, FeastView
from toadstool_festival.models import FEAST_KEY, Preset
from toadstool_festival.presets import setup_of
from toadstool_festival.wire import RoomOptions


class FestivalGame(Game):
    name = "festival"
    title = "Mushroom Festival"
    titles = {FEAST.version: "Feast"}
    description = "Forage for one shared table, and feed every guest."
    rank = 2
    # Feast is another way to play and not a successor, so a room that names no version is a sandbox.
    versions = (FEAST, RULES)
    urls = "toadstool_festival.api"
    wire_types = {
        "State": Scene,
        "Action": AnyAction,
        "Fact": AnyFact,
        "Options": RoomOptions,
        "Summary": Glimpse,
        "FeastState": FeastView,
        "FeastAction": AnyFeastAction,
        "FeastFact": AnyFeastFact,
        "FeastSummary": FeastGlimpse,
    }
    answered = (CallTime,)
    automatic = (CallTime, Resume)
    referees = {FEAST.version: FeastReferee}

    def open(self, options: JsonObject, *, staff: bool) -> Opening:
        asked = _read_options(options)
        names_only_a_preset = asked == RoomOptions(asked.preset)
        # An operator's own preset may have had Feast's key first.
        if names_only_a_preset and (opening := _sandbox(asked.preset)):
            return opening
        if asked.preset == FEAST_KEY:
            return feasts.open_feast(asked)
        if not names_only_a_preset:
            raise Invalid("bad_options", f'Only the preset "{FEAST_KEY}" takes other options.')
        keys = ", ".join([FEAST_KEY, *Preset.objects.filter(listed=True).values_list("key", flat=True)])
        raise Invalid("unknown_preset", f"There is no such preset. Choose one of: {keys}.")

    def open_for(self, options: JsonObject, players: int) -> Opening:
        if options.get("preset") == FEAST_KEY:
            return feasts.open_feast(_read_options(options), team=players)
        return self.open(options, staff=False)

    def again(self, table: Table) -> Opening:
        """The same preset as it stands now, or as it was if it has since been deleted."""
        if table.rules == FEAST:
            return self.rematch(table, {}, table.seats.occupied)
        return _sandbox(table.state.setup.preset) or super().again(table)

    def rematch(self, table: Table, options: JsonObject, seats: Sequence[int | None]) -> Opening:
        """A feast is dealt afresh, with a place for each who is coming."""
        if table.rules == FEAST and options.get("preset", FEAST_KEY) == FEAST_KEY:
            options = feasts.options_after(table.state.setup) | options
        return self.open_for(options, len(seats)) if options else self.again(table)

    def screen(self, action: Action) -> None:
        if isinstance(action, Invite):
            require_sound_name(action.name)

    def names_at(self, table: Table) -> Sequence[str]:
        return () if table.rules == FEAST else [guest.name for guest in table.state.guests.values()]

    def answer(self, table: Table, seat: int, action: Action) -> Action:
        return feasts.answered(table.state, action, seat) if isinstance(action, CallTime) else action

    def summary(self, table: Table) -> JsonObject:
        return to_json(_glimpse(table))

    def preview(self, summary: JsonObject) -> Preview:
        if summary.get("rules") == FEAST.version:
            return previews.of_feast(msgspec.convert(summary, FeastGlimpse))
        return previews.of_sandbox(msgspec.convert(summary, Glimpse))

    def status(self, table: Table) -> str:
        return str(table.state.status)

    def free_places(self, table: Table) -> int:
        return len(places.free_places(table.state)) if table.rules == FEAST else super().free_places(table)

    def strategy(self, table: Table) -> Strategy | None:
        return bot.strategy if table.rules == FEAST else None

    def may_act(self, table: Table, seat: int) -> bool:
        return table.rules == FEAST and places.due_at(table.state) is not None

    def proposals(self, table: Table, seat: int) -> Sequence[Proposal] | None:
        return proposals(table.state) if table.rules == RULES else None

    def allows_text(self, table: Table) -> bool:
        return table.rules != FEAST or places.due_at(table.state) is None

    def helped(self, table: Table) -> bool:
        return table.rules == FEAST and table.state.setup.guided

    def open_round(self, options: JsonObject, table_size: int) -> Opening:
        if options.get("preset") == FEAST_KEY:
            options = rounds.feast_options(options, table_size)
        return self.open(options, staff=False)

    def score(self, table: Table, seat: int) -> int:
        return rounds.score(_glimpse(table))

    def progress(self, table: Table) -> Progress:
        return rounds.progress(_glimpse(table))

    def load_content(self) -> None:
        load_shipped()


def _glimpse(table: Table) -> Glimpse | FeastGlimpse:
    return display.glimpse(table.state) if table.rules == FEAST else glimpse(table.state)


def _read_options(options: JsonObject) -> RoomOptions:
    return read(options, RoomOptions, "festival options", "bad_options")


def _sandbox(key: str) -> Opening | None:
    preset = Preset.objects.filter(key=key).first()
    if preset is None:
        return None
    setup = setup_of(preset, list(preset.guests.select_related("species")))
    return Opening(to_json(setup), rules=RULES.version)
