"""How the secrets that stand for a person are kept: as digests in the database, and as cookies."""

import hashlib

from django.conf import settings
from django.http import HttpResponseBase

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; each visit renews it


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def set_cookie(response: HttpResponseBase, name: str, value: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax")
