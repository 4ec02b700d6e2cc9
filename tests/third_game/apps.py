from django.apps import AppConfig

from games.kernel.shapes import JsonObject, read, to_json
from games.rooms import registry
from tests.third_game.rules import LuckyDipRules, Setup


class LuckyDip(registry.Game):
    name = "dip"
    title = "Lucky Dip"
    versions = (LuckyDipRules(),)

    def open(self, options: JsonObject, *, staff: bool) -> registry.Opening:
        return registry.Opening(to_json(read(options, Setup, "options")))


class LuckyDipConfig(AppConfig):
    name = "tests.third_game"

    def ready(self) -> None:
        registry.register(LuckyDip())
