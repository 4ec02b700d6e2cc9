"""Django's admin under the site's name, without the pages of any game that is switched off."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.admin import apps
from django.db.models.base import ModelBase
from django.http import HttpRequest

from toadstool_games.rooms import packages


class Site(admin.AdminSite):
    index_title = "Content and rooms"
    index_template = "admin/home.html"

    def __init__(self) -> None:
        super().__init__()
        self.site_header = self.site_title = settings.SITE_NAME

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        models: Any = [model_or_iterable] if isinstance(model_or_iterable, ModelBase) else model_or_iterable
        off = packages.switched_off_apps()
        super().register([each for each in models if each._meta.app_label not in off], admin_class, **options)

    def get_log_entries(self, request: HttpRequest) -> Any:
        entries = super().get_log_entries(request)
        return entries.exclude(content_type__app_label__in=packages.switched_off_apps())


class Config(apps.AdminConfig):
    default_site = "toadstool_config.admin_site.Site"
