import django_stubs_ext
from django.apps import AppConfig

from toadstool_games.rooms import packages

# Lets any game write `ModelAdmin[Preset]`, which Django itself does not allow.
django_stubs_ext.monkeypatch()


class RoomsConfig(AppConfig):
    name = "toadstool_games.rooms"
    verbose_name = "Rooms and players"

    def ready(self) -> None:
        packages.register_all()
