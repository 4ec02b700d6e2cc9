from django.apps import AppConfig

from tests.conkers.game import Conkers
from toadstool_games.rooms import registry


class ConkersConfig(AppConfig):
    name = "tests.conkers"

    def ready(self):
        registry.register(Conkers())
