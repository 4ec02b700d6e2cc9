from django.apps import AppConfig

from tests.third_game import pockets
from tests.third_game.rules import LuckyDipRules, Setup
from toadstool.game import Game, Opening
from toadstool.kernel.shapes import JsonObject, read, to_json
from toadstool_games.rooms import registry


class LuckyDip(Game):
    name = "dip"
    title = "Lucky Dip"
    versions = (LuckyDipRules(),)
    urls = "tests.third_game.routes"

    def open(self, options: JsonObject, *, staff: bool) -> Opening:
        return Opening(to_json(read(options, Setup, "options")))


class Pockets(Game):
    name = "pockets"
    title = "Pockets"
    versions = (pockets.PocketsRules(),)

    def open(self, options, *, staff):
        return Opening(to_json(read(options, pockets.Setup, "options")))

    def free_places(self, table):
        return len(table.state.pockets) - table.seats.issued

    def strategy(self, table):
        return pockets.give_three

    def allows_text(self, table):
        return table.revealed


class LuckyDipConfig(AppConfig):
    name = "tests.third_game"

    def ready(self) -> None:
        registry.register(LuckyDip())
        registry.register(Pockets())
