"""Every page is the same document; the browser app draws the route."""

import re

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.gzip import gzip_page

from toadstool.game import Game, Preview
from toadstool.kernel.refusal import Invalid
from toadstool_config import bundle, previews
from toadstool_games.rooms.api.problems import problem_response
from toadstool_games.rooms.errors import NotFound
from toadstool_games.rooms.models import Room
from toadstool_games.rooms.people import devices
from toadstool_games.rooms.reading import catalogue

# Whatever a chat app has stuck on a room's link, the browser takes off.
_ROOM_LINK = re.compile(r"/+rooms/([0-9a-f]{24})", re.IGNORECASE)


def site(request: HttpRequest) -> dict[str, str]:
    """For every template."""
    https_url = settings.PUBLIC_URL if settings.PUBLIC_URL.startswith("https:") else ""
    return {"site_name": settings.SITE_NAME, "https_url": https_url}


@gzip_page
def app(
    request: HttpRequest, status: int = 200, preview: Preview = previews.SITE, address: str | None = None
) -> HttpResponse:
    """`address` is the page's own, where the request's may hold something that is not for sharing."""
    get_token(request)  # sets the cookie that the app sends back with each write
    origin = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    context = {
        "games": msgspec.to_builtins(catalogue.offered()),
        "bundle": bundle.current(),
        "preview": preview,
        "picture": origin + static(preview.picture or previews.POSTER),
        "address": origin + (address or (request.path if status == 200 else "/")),
    }
    response = render(request, "app.html", context, status=status)
    response["Cache-Control"] = "no-cache"
    if request.method == "GET":  # another site's POST comes without the cookie, and must not replace it
        devices.of(request).set_cookie(response)
    return response


def room(request: HttpRequest, room_id: str, subpage: str = "") -> HttpResponse:
    # A private room is served too, as its invite is in the URL's fragment, which only the browser sees.
    # So any id is served, or the status would tell which private rooms exist.
    link = _ROOM_LINK.match(f"/rooms/{room_id}")
    if link is None:
        return app(request, 404)
    room_id = link[1].lower()
    address = f"/rooms/{room_id}{subpage}"
    response = app(request, preview=previews.of_room(room_id, or_later=not subpage), address=address)
    if request.path == f"/rooms/{room_id}/stream":
        # OBS adds a streamer's Custom CSS as a <style>. This page holds no secret, and can act for nobody.
        policy = settings.CONTENT_SECURITY_POLICY
        response["Content-Security-Policy"] = f"{policy}; style-src 'self' 'unsafe-inline'"
    return response


def of_game(request: HttpRequest, game: Game, page: str) -> HttpResponse:
    return app(request, preview=game.preview_page(page, request.GET.dict()), address=request.get_full_path())


def manifest(request: HttpRequest) -> HttpResponse:
    """What a phone needs to put the app on its home screen."""
    icons = [
        {
            "src": static(f"toadstool/pictures/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    details = {
        "id": "/",
        "name": previews.SITE.title,
        "description": previews.SITE.description,
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f6ecd6",
        "theme_color": "#fbe7b8",
        "icons": icons,
    }
    return JsonResponse(details, content_type="application/manifest+json")


def embedded(request: HttpRequest, room_id: str) -> HttpResponse:
    """The only page that another site may frame: it shows a public game, and can act for nobody."""
    if not Room.objects.filter(id=room_id, visibility=Room.Visibility.PUBLIC, hidden=False).exists():
        return app(request, 404)
    response = app(request)
    policy = settings.CONTENT_SECURITY_POLICY
    response["Content-Security-Policy"] = policy.replace("frame-ancestors 'none'", "frame-ancestors *")
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem_response(Invalid("bad_request", "The request is malformed, or has too many fields."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return problem_response(NotFound("not_found", "There is no such route. See /api/v1/docs."))
    if request.path.startswith("/ws/"):
        problem = "This address takes only WebSockets. A proxy in between must pass on the Upgrade header."
        return problem_response(NotFound("not_found", problem))
    link = _ROOM_LINK.match(request.path)
    return room(request, link[1]) if link else app(request, 404)
