"""What load balancers and Prometheus ask."""

import hmac

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from prometheus_client import CONTENT_TYPE_LATEST

from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.live import runtime
from toadstool_games.rooms.system import database
from toadstool_games.rooms.system.metrics import exposition
from toadstool_games.rooms.writing import writer


@csrf_exempt
def alive(request: HttpRequest) -> HttpResponse:
    _require_writer()
    return JsonResponse({"status": "ok"})


@csrf_exempt
def ready(request: HttpRequest) -> HttpResponse:
    """Redis is reported but not required: without it moves still commit, and reach others a little later."""
    if runtime.is_draining():
        raise Unavailable("draining", "This server is shutting down.")
    _require_writer()
    database.ping()
    return JsonResponse({"status": "ok", "redis": runtime.relay_status()})


@csrf_exempt
def metrics(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "").encode()
    if not settings.METRICS_TOKEN or not hmac.compare_digest(
        given, f"Bearer {settings.METRICS_TOKEN}".encode()
    ):
        raise Http404
    return HttpResponse(exposition(), content_type=CONTENT_TYPE_LATEST)


def _require_writer() -> None:
    if writer.is_stuck():
        raise Unavailable("stuck", "This server has stopped saving moves, and needs a restart.")
