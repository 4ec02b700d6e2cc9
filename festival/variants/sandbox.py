"""The sandbox, and the challenges that presets make of it: no turns and no secrets."""

from collections.abc import Sequence

import msgspec

from toadstool.game import Opening, Players, Preview, Progress, Table, Variant, require_sound_name
from toadstool.parts import Listings, Rounds, TypedText
from toadstool.rules import Action, Invalid, JsonObject, read, to_json
from toadstool_festival import previews, rounds
from toadstool_festival.engine.actions import Invite
from toadstool_festival.engine.rules import RULES
from toadstool_festival.engine.view import Glimpse, glimpse
from toadstool_festival.models import FEAST_KEY, Preset
from toadstool_festival.presets import setup_of
from toadstool_festival.wire import FeastOptions, SandboxOptions

FEAST_ONLY = set(FeastOptions.__struct_fields__) - set(SandboxOptions.__struct_fields__)


class Sandbox(Variant, Listings, Rounds, TypedText):
    name = "sandbox"
    title = "Mushroom Festival"
    description = "No turns and no secrets: forage and feed."
    versions = (RULES,)
    players = Players(1, 8, usual=3)
    options = SandboxOptions
    random_bots = False  # with no turn to wait for, one would forage without end

    def open(self, options: JsonObject, *, staff: bool) -> Opening:
        if any(options.get(name) for name in FEAST_ONLY):
            raise Invalid("bad_options", f'Only the preset "{FEAST_KEY}" takes other options.')
        own = {name: value for name, value in options.items() if name not in FEAST_ONLY}
        if opening := _open_preset(read(own, SandboxOptions, "festival options", "bad_options").preset):
            return opening
        keys = ", ".join([FEAST_KEY, *Preset.objects.filter(listed=True).values_list("key", flat=True)])
        raise Invalid("unknown_preset", f"There is no such preset. Choose one of: {keys}.")

    def rematch(self, table: Table, options: JsonObject, seats: Sequence[int | None]) -> Opening | None:
        """The same preset as it stands now, or as it was if it has since been deleted."""
        return None if options else _open_preset(table.state.setup.preset) or Opening(table.opening.setup)

    def status(self, table: Table) -> str:
        return str(table.state.status)

    def summary(self, table: Table) -> JsonObject:
        return to_json(glimpse(table.state))

    def preview(self, summary: JsonObject) -> Preview:
        return previews.of_sandbox(msgspec.convert(summary, Glimpse))

    def score(self, table: Table, seat: int) -> int:
        return rounds.sandbox_score(glimpse(table.state))

    def progress(self, table: Table) -> Progress:
        game = glimpse(table.state)
        return Progress(game.content, game.guests, f"{game.content} of {game.guests} content")

    def screen(self, action: Action) -> None:
        if isinstance(action, Invite):
            require_sound_name(action.name)

    def names_at(self, table: Table) -> Sequence[str]:
        return [guest.name for guest in table.state.guests.values()]


def _open_preset(key: str) -> Opening | None:
    preset = Preset.objects.filter(key=key).first()
    if preset is None:
        return None
    return Opening(to_json(setup_of(preset, list(preset.guests.select_related("species")))))
