"""What load balancers, Prometheus and `toadstool doctor` ask."""

import hmac
import time

import msgspec
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from prometheus_client import CONTENT_TYPE_LATEST

from toadstool_config import gate, proxies
from toadstool_config.doctor.seen import Seen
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


@never_cache
def seen(request: ASGIRequest) -> HttpResponse:
    scope = dict(request.scope)
    visit: proxies.Visit = scope[gate.VISIT]
    report = Seen(
        origin=f"{request.scheme}://{visit.host}",
        public_url=settings.PUBLIC_URL,
        client=visit.client,
        is_local=visit.is_local,
        proxies=len(proxies.forwarded_for(scope)),
        proxies_believed=visit.hops,
        time=time.time(),
    )
    return HttpResponse(msgspec.json.encode(report), content_type="application/json")


def _require_writer() -> None:
    if writer.is_stuck():
        raise Unavailable("stuck", "This server has stopped saving moves, and needs a restart.")
