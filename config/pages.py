"""Every page is the same document; the browser app draws the route."""

import re

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render

from games.kernel.refusal import Invalid
from games.rooms.api.problems import problem_response
from games.rooms.errors import NotFound
from games.rooms.models import Room
from games.rooms.reading import catalogue

# Whatever a chat app has stuck on a room's link, the browser takes off.
_ROOM_LINK = re.compile(r"/+rooms/([0-9a-f]{24})", re.IGNORECASE)


def app(request: HttpRequest, status: int = 200) -> HttpResponse:
    get_token(request)  # sets the cookie that the app sends back with each write
    response = render(request, "app.html", {"games": msgspec.to_builtins(catalogue.offered())}, status=status)
    response["Cache-Control"] = "no-cache"
    return response


def room(request: HttpRequest, room_id: str) -> HttpResponse:
    # A private room is served too: its invite is in the URL's fragment, which only the browser sees.
    return app(request, 200 if Room.objects.filter(id=room_id[:24].lower()).exists() else 404)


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
