from django.apps import AppConfig


class RoomsConfig(AppConfig):
    name = "games.rooms"
    verbose_name = "Rooms and players"
