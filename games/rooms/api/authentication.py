"""A bearer token, or else the session cookie with a CSRF check."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from toadstool.kernel.refusal import Forbidden
from toadstool_games.rooms import errors
from toadstool_games.rooms.models import Credential, Player
from toadstool_games.rooms.people import devices, identity
from toadstool_games.rooms.system import advice, row_queue


class PlayerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Credential] | None:
        credential = identity.browser_credential(request._request)
        token = identity.bearer_token(request.headers.get("Authorization", ""))
        if token is not None:
            credential = identity.credential_for(token)
            if credential is None:
                raise errors.bad_token()
        elif credential:
            check_csrf(request)
        return (credential.player, credential) if credential else None


@contextmanager
def writing(request: HttpRequest) -> Iterator[str]:
    """Wraps a write request. It yields a secret that identifies the sender and stays the same if the request
    signs them in."""
    token = identity.bearer_token(request.headers.get("Authorization", ""))
    if token is not None or "X-CSRFToken" not in request.headers:
        yield token or ""
        return
    device = devices.of(request)
    # Two requests from a new browser run one after the other, so that the second uses the guest that the
    # first made.
    turn = nullcontext() if identity.COOKIE in request.COOKIES else row_queue.take(f"device:{device.digest}")
    with turn, devices.serving(device):
        yield "" if device.is_new else device.secret


def player_after(before: Credential | None, response: HttpResponseBase) -> str:
    """Who the caller is once they have this response, which may sign them in or out."""
    cookie = response.cookies.get(identity.COOKIE)
    return identity.player_tag(before if cookie is None else identity.credential_for(cookie.value))


def check_csrf(request: Request) -> None:
    try:
        # Django's own request: DRF's would try to parse the body as a form.
        SessionAuthentication().enforce_csrf(request._request)  # type: ignore[arg-type]
    except PermissionDenied as denial:
        raise Forbidden("csrf", f"{denial.detail} {_remedy(request)}") from None


def _remedy(request: Request) -> str:
    """Advice for a failed CSRF check. Reloading does not help if the browser refuses cookies, or if a proxy
    hides the site's address."""
    has_cookie = settings.CSRF_COOKIE_NAME in request.COOKIES
    is_https = request.headers.get("Origin", "").startswith("https:")
    if settings.CSRF_COOKIE_SECURE and not (has_cookie or is_https):
        return f"This site's cookies need https. Open {settings.PUBLIC_URL or 'it over https'} instead."
    setting = advice.on_csrf_failure(request._request)
    if has_cookie:
        return setting or "Reload the page, and try again."
    return f"Allow cookies for this site, and reload the page. {setting}".strip()
