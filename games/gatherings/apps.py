from django.apps import AppConfig


class GatheringsConfig(AppConfig):
    name = "games.gatherings"

    def ready(self) -> None:
        from games.gatherings.steward import GatheringSteward
        from games.rooms import stewards

        stewards.appoint(GatheringSteward())
