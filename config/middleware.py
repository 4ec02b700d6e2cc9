"""What every Django reply shares: cookies, the security policy, and an answer when the database is away."""

import unicodedata
from contextlib import suppress

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import errors
from toadstool_games.rooms.api.problems import problem_response
from toadstool_games.rooms.people import cookie_slots, logins
from toadstool_games.rooms.system import database


class SharedHostSessions(SessionMiddleware):
    """Django's sessions, for a host that may have other servers on other ports."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith("/admin/"):
            with suppress(*database.FAILURES):  # the view will meet it too, and answer 503
                cookie_slots.claim(request, settings.SESSION_COOKIE_NAME, SessionStore().exists)
        super().process_request(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        cookie_slots.settle(request, response)
        return response


class SiteMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if _is_staff_login(request):
            # As the login form will read it, or each spelling would get its own guesses.
            username = unicodedata.normalize("NFKC", request.POST.get("username", "").strip())
            try:
                logins.spend_try(request, f"staff:{username}")
            except errors.Throttled as refusal:
                return problem_response(refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, database.FAILURES):
            return problem_response(database.unavailable(error))
        return problem_response(error) if isinstance(error, Refusal) else None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.headers.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        if _is_staff_login(request) and response.status_code == 302 and request.user.is_staff:
            logins.remember_browser(request, response, f"staff:{request.user.get_username()}")
        return response


def _is_staff_login(request: HttpRequest) -> bool:
    return request.method == "POST" and request.path == "/admin/login/"
