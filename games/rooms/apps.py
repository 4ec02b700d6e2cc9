from django.apps import AppConfig

from games.rooms import packages


class RoomsConfig(AppConfig):
    name = "games.rooms"
    verbose_name = "Rooms and players"

    def ready(self) -> None:
        packages.register_all()
