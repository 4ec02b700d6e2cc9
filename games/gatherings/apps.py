from django.apps import AppConfig


class GatheringsConfig(AppConfig):
    name = "toadstool_games.gatherings"

    def ready(self) -> None:
        from toadstool_games.gatherings.room_hooks import RoomHooks
        from toadstool_games.rooms import gathering_hooks

        gathering_hooks.install(RoomHooks())
