"""The Festival, as the platform sees it."""

from toadstool.game import Game
from toadstool.rules import JsonObject
from toadstool_festival.content import load_shipped
from toadstool_festival.engine.actions import AnyAction
from toadstool_festival.engine.facts import AnyFact
from toadstool_festival.engine.view import Glimpse, Scene
from toadstool_festival.feast.actions import AnyFeastAction
from toadstool_festival.feast.facts import AnyFeastFact
from toadstool_festival.feast.views import FeastGlimpse, FeastView
from toadstool_festival.models import FEAST_KEY, Preset
from toadstool_festival.variants.feast import Feast
from toadstool_festival.variants.sandbox import FEAST_ONLY, Sandbox


class FestivalGame(Game):
    name = "festival"
    title = "Mushroom Festival"
    description = "Forage for one shared table, and feed every guest."
    rank = 2
    variants = (Sandbox, Feast)
    urls = "toadstool_festival.api"
    wire_types = {
        "State": Scene,
        "Action": AnyAction,
        "Fact": AnyFact,
        "Summary": Glimpse,
        "FeastState": FeastView,
        "FeastAction": AnyFeastAction,
        "FeastFact": AnyFeastFact,
        "FeastSummary": FeastGlimpse,
    }

    def variant_for(self, options: JsonObject) -> str | None:
        if "preset" not in options:
            return None
        if options["preset"] != FEAST_KEY:
            return Sandbox.name
        # An operator's own preset may have had Feast's key first.
        names_only_a_preset = not any(options.get(name) for name in FEAST_ONLY)
        return Sandbox.name if names_only_a_preset and Preset.objects.filter(key=FEAST_KEY) else Feast.name

    def load_content(self) -> None:
        load_shipped()
