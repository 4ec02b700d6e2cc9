"""Highest and Race as games of a server. They are installed only for the tests that ask for them."""

from tests.third_game.highest import HIGHEST, Setup
from tests.third_game.race import RACE
from toadstool.game import Game, Opening
from toadstool_games.rooms import registry

# For `tests.support.server.patched`.
INSTALL = "from tests.third_game import matches; matches.install()"


class HighestGame(Game):
    name = "highest"
    title = "Highest"
    versions = (HIGHEST,)
    options = Setup


class RaceGame(Game):
    name = "race"
    title = "Race"
    versions = (RACE,)

    def open(self, options, *, staff):
        return Opening(options)

    def summary(self, table):
        return {"goal": table.state.goal}


def install():
    registry.register(HighestGame())
    registry.register(RaceGame())
