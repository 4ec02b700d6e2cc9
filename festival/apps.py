from django.apps import AppConfig


class FestivalConfig(AppConfig):
    name = "toadstool_festival"
    label = "festival"
    verbose_name = "Mushroom Festival"
    default_auto_field = "django.db.models.BigAutoField"
