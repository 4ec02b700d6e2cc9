"""What every Django reply shares: cookies, the security policy, and an answer when the database is away."""

import unicodedata
from contextlib import suppress

import msgspec
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.middleware.security import SecurityMiddleware
from django.utils.deprecation import MiddlewareMixin

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import errors, wire
from toadstool_games.rooms.api.problems import problem_response
from toadstool_games.rooms.people import cookie_slots, logins
from toadstool_games.rooms.system import addresses, advice, database

LOOPBACK_HSTS_SECONDS = 60


class HttpsMiddleware(SecurityMiddleware):
    """Django's security headers, with those that need https following the request."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_https_site = settings.PUBLIC_URL.startswith("https:")
        if request.is_secure() or is_https_site:
            for cookie in response.cookies.values():
                cookie["secure"] = True
            # Browsers log an error for this header on plain http, which is how friends on one network play.
            response.headers.setdefault("Cross-Origin-Opener-Policy", "same-origin")
        if is_https_site and not request.is_secure() and settings.SECURE_HSTS_SECONDS:
            # The proxy may not have said so, and over plain http a browser ignores it.
            response.headers.setdefault(
                "Strict-Transport-Security", f"max-age={settings.SECURE_HSTS_SECONDS}"
            )
        elif request.is_secure() and addresses.is_loopback(
            split_domain_port(request.headers.get("Host", ""))[0]
        ):
            # It covers every port, so a trial on localhost would break other programs there for a year.
            response.headers.setdefault("Strict-Transport-Security", f"max-age={LOOPBACK_HSTS_SECONDS}")
        return super().process_response(request, response)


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
        if response.status_code == 429 and isinstance(response, HttpResponse):
            _explain_shared_limit(request, response)
        return response


def _explain_shared_limit(request: HttpRequest, response: HttpResponse) -> None:
    if (remedy := advice.on_client(request)) and b"this address" in response.content:
        problem = msgspec.json.decode(response.content, type=wire.Problem)
        response.content = msgspec.json.encode(wire.Problem(problem.code, f"{problem.detail} {remedy}"))


def _is_staff_login(request: HttpRequest) -> bool:
    return request.method == "POST" and request.path == "/admin/login/"
