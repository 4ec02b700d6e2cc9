"""The two pages of the admin that pass on advice about settings."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.views import csrf

from toadstool_games.rooms.system import advice


def home(request: HttpRequest) -> HttpResponse:
    return admin.site.index(request, {"setup_advice": advice.recent() if request.user.is_superuser else []})


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if remedy := advice.on_csrf_failure(request):
        return HttpResponseForbidden(f"The form was refused. {remedy}", content_type="text/plain")
    return csrf.csrf_failure(request, reason)
