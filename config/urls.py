from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from toadstool_config import admin_pages, game_routes, health, pages, previews

_platform: game_routes.Routes = [
    path("healthz", health.ready),
    path("healthz/request", health.seen),
    path("readyz", health.ready),
    path("livez", health.alive),
    path("metrics", health.metrics),
    path("api/v1/", include("toadstool_games.rooms.api.urls")),
    path("api/v1/", include("toadstool_games.gatherings.api.urls")),
    path("favicon.ico", RedirectView.as_view(url="/static/toadstool/favicon.svg")),
    path("admin", RedirectView.as_view(url="/admin/")),
    path("admin/", admin.site.admin_view(admin_pages.home)),
    path("admin/", admin.site.urls),
    re_path(r"^rooms/(?P<room_id>[^/]+)(?P<subpage>/replay|/stream)?$", pages.room),
    re_path(r"^embed/(?P<room_id>[0-9a-f]{24})(?:/replay)?$", pages.embedded),
    re_path(r"^(?:|lobby|tv|verify|me|more|device|teams/[^/]+)$", pages.app),
    path("gather", pages.app),
    re_path(
        r"^(?:join(?:/[^/]*)?|gatherings/[^/]+(?:/screen)?)$",
        pages.app,
        {"preview": previews.GATHERING},
    ),
    path("manifest.webmanifest", pages.manifest),
]
urlpatterns = game_routes.with_games(_platform)

handler400 = pages.bad_request
handler404 = pages.not_found
