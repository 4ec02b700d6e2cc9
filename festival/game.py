"""The Festival, as the platform sees it."""

from festival.content import load_shipped
from festival.engine.actions import AnyAction, Invite
from festival.engine.facts import AnyFact
from festival.engine.rules import RULES
from festival.engine.state import Festival
from festival.engine.view import Glimpse, Scene, glimpse
from festival.models import Preset
from festival.presets import setup_of
from festival.wire import RoomOptions
from games.kernel.refusal import Invalid
from games.kernel.shapes import JsonObject, read, to_json
from games.kernel.table import Table
from games.rooms.registry import Game, Opening
from toadstool.game import require_sound_name
from toadstool.rules import Action


class FestivalGame(Game):
    name = "festival"
    title = "Mushroom Festival"
    description = "Forage for one shared table, and feed every guest."
    rank = 2
    versions = (RULES,)
    urls = "festival.api"
    wire_types = {
        "State": Scene,
        "Action": AnyAction,
        "Fact": AnyFact,
        "Options": RoomOptions,
        "Summary": Glimpse,
    }

    def open(self, options: JsonObject, *, staff: bool) -> Opening:
        key = read(options, RoomOptions, "festival options", "bad_options").preset
        opening = _opening(key)
        if opening is None:
            keys = ", ".join(Preset.objects.filter(listed=True).values_list("key", flat=True))
            raise Invalid("unknown_preset", f"There is no such preset. Choose one of: {keys}.")
        return opening

    def again(self, table: Table) -> Opening:
        """The same preset as it stands now, or as it was if it has since been deleted."""
        return _opening(table.state.setup.preset) or super().again(table)

    def screen(self, action: Action) -> None:
        if isinstance(action, Invite):
            require_sound_name(action.name)

    def summary(self, table: Table) -> JsonObject:
        return to_json(glimpse(table.state))

    def status(self, table: Table) -> str:
        festival: Festival = table.state
        return festival.status

    def load_content(self) -> None:
        load_shipped()


def _opening(key: str) -> Opening | None:
    preset = Preset.objects.filter(key=key).first()
    if preset is None:
        return None
    return Opening(to_json(setup_of(preset, list(preset.guests.select_related("species")))))
