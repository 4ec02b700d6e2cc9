from django.apps import AppConfig


class SpilledConfig(AppConfig):
    name = "toadstool_games.spilled"
    label = "spilled"
    verbose_name = "Spilled Mushrooms"
    default_auto_field = "django.db.models.BigAutoField"
