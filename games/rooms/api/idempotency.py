"""A write that carries an Idempotency-Key is done once, and a repeat gets the first reply again.

The first request claims a row, runs, and stores its reply there. A repeat that arrives meanwhile, at any
worker, waits for that. A refusal changes nothing, so it is not stored and does not use up its key.

A reply may hold a token, a cookie or a recovery code. It is therefore encrypted with the request's key, of
which the database has only a digest."""

import hashlib
import re
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress

import msgspec
from cryptography.fernet import Fernet
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from rest_framework.status import is_success

from toadstool.kernel.refusal import Invalid, Refusal
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.models.people import StoredReply
from toadstool_games.rooms.people import identity, tokens
from toadstool_games.rooms.system import clock, database

HEADER = "Idempotency-Key"
KEY = r"[A-Za-z0-9_-]{16,128}"
KEPT_FOR = 3_600_000  # milliseconds
CLAIMED_FOR = 60_000  # after this, the worker that ran the first request is taken to have died
PATIENCE_SECONDS = 10
POLL_SECONDS = 0.05


class _Reply(msgspec.Struct):
    request: str  # a digest of what was asked
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes


def once(
    request: HttpRequest, sender: str, body: bytes, handle: Callable[[], HttpResponseBase]
) -> HttpResponseBase:
    """`sender` is a secret that keeps one caller's keys apart from another's. A new program has none."""
    key = request.headers[HEADER].strip('"')
    if not re.fullmatch(KEY, key):
        raise Invalid("bad_request", f"{HEADER} must be 16 to 128 random letters, digits, - or _.")
    digest = tokens.digest(f"find {sender} {key}")
    cipher = Fernet(urlsafe_b64encode(bytes.fromhex(tokens.digest(f"seal {sender} {key}"))))
    asked = hashlib.sha256(f"{request.method} {request.get_full_path()}\n".encode() + body).hexdigest()

    if sealed := _claim_or_wait(digest):
        return _repeat(request, asked, msgspec.json.decode(cipher.decrypt(sealed), type=_Reply))
    reply = None
    try:
        response = handle()
        reply = _record(asked, response)
        return response
    finally:
        with suppress(*database.FAILURES):  # the work is done, and its reply is still worth sending
            if reply is None:
                _claim_on(digest).delete()
            else:
                sealed = cipher.encrypt(msgspec.json.encode(reply)).decode()
                _claim_on(digest).update(sealed=sealed, expires=clock.now() + KEPT_FOR)


def _claim_or_wait(digest: str) -> str | None:
    """The first request's sealed reply, or None if this is the first request."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        earlier = StoredReply.objects.filter(digest=digest, expires__gt=clock.now()).first()
        if earlier is None and _claim(digest):
            return None
        if earlier and earlier.sealed:
            return earlier.sealed
        database.release()
        time.sleep(POLL_SECONDS)
    raise Unavailable("unavailable", "The server is still working on that. Try again in a moment.")


def _claim(digest: str) -> bool:
    now = clock.now()
    StoredReply.objects.filter(expires__lte=now).delete()
    try:
        with transaction.atomic():
            StoredReply.objects.create(digest=digest, expires=now + CLAIMED_FOR)
    except IntegrityError:
        return False
    return True


def _claim_on(digest: str) -> QuerySet[StoredReply]:
    return StoredReply.objects.filter(digest=digest, sealed="")


def _record(asked: str, response: HttpResponseBase) -> _Reply | None:
    if not is_success(response.status_code) or not isinstance(response, HttpResponse):
        return None
    if isinstance(response, SimpleTemplateResponse):
        response.render()
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    return _Reply(asked, response.status_code, dict(response.headers), cookies, response.content)


def _repeat(request: HttpRequest, asked: str, reply: _Reply) -> HttpResponse:
    if reply.request != asked:
        raise Refusal("key_reused", f"That {HEADER} was used for a different request. Choose a new one.")
    response = HttpResponse(reply.content, status=reply.status, headers=reply.headers)
    identity.browser_credential(request)  # finds this server's cookie slot
    for cookie in reply.cookies:
        response.cookies.load(cookie)
    return response
