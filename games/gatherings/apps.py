from django.apps import AppConfig


class GatheringsConfig(AppConfig):
    name = "toadstool_games.gatherings"

    def ready(self) -> None:
        from toadstool_games.gatherings.steward import GatheringSteward
        from toadstool_games.rooms import stewards

        stewards.appoint(GatheringSteward())
