from django.apps import AppConfig


class FestivalConfig(AppConfig):
    name = "festival"
    verbose_name = "Mushroom Festival"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from festival.game import FestivalGame
        from games.rooms import registry

        registry.register(FestivalGame())
