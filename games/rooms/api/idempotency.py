"""A write that carries an Idempotency-Key is done once, and a repeat gets the first reply again.

The first request claims a row, runs, and stores its reply there. A repeat that arrives meanwhile, at any
worker, waits for that. A refusal changes nothing, so it is not stored and does not use up its key.
A request that goes on after its 202, in the waiting line, keeps its claim. Repeats are then told its place.

A reply may hold a token, a cookie or a recovery code. It is therefore encrypted with the request's key, of
which the database has only a digest."""

import hashlib
import re
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

import msgspec
from cryptography.fernet import Fernet
from django.db import IntegrityError, transaction
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from rest_framework.status import is_success

from toadstool.kernel.refusal import Invalid, Refusal
from toadstool_games.rooms import wire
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
WITHDRAWN = 0  # in a row's `place`: its sender no longer wants the request to be done


class _Reply(msgspec.Struct):
    request: str  # a digest of what was asked
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes


class Claim:
    """The right to answer a key."""

    def __init__(self, request: HttpRequest, sender: str, body: bytes) -> None:
        key = request.headers.get(HEADER, "").strip('"')
        if not re.fullmatch(KEY, key):
            raise Invalid("bad_request", f"{HEADER} must be 16 to 128 random letters, digits, - or _.")
        self.digest = tokens.digest(f"find {sender} {key}")
        self.cipher = Fernet(urlsafe_b64encode(bytes.fromhex(tokens.digest(f"seal {sender} {key}"))))
        self.asked = hashlib.sha256(
            f"{request.method} {request.get_full_path()}\n".encode() + body
        ).hexdigest()
        self.outlives_request = False  # then whoever finishes the work must settle it

    def withdraw(self) -> None:
        """From any worker. The one that has the request in its line finds out from the row."""
        _claims([self.digest]).update(place=WITHDRAWN)

    def settle(self, response: HttpResponseBase | None) -> None:
        """Keep this reply for a repeat. With none, the key is free again."""
        with suppress(*database.FAILURES):  # the work is done, and its reply is still worth sending
            if isinstance(response, HttpResponse):
                sealed = self.cipher.encrypt(msgspec.json.encode(_record(self.asked, response))).decode()
                _claims([self.digest]).update(sealed=sealed, expires=clock.now() + KEPT_FOR)
            else:
                _claims([self.digest]).delete()


def once(
    request: HttpRequest, sender: str, body: bytes, handle: Callable[[Claim], HttpResponseBase]
) -> HttpResponseBase:
    """`sender` is a secret that keeps one caller's keys apart from another's. A new program has none."""
    claim = Claim(request, sender, body)
    if earlier := _claim_or_wait(claim.digest, polling=prefers_polling(request)):
        return _repeat(request, claim, earlier) if earlier.sealed else queued(earlier.place or 1)
    kept = None
    try:
        response = handle(claim)
        kept = response if is_success(response.status_code) else None
        return response
    finally:
        if not claim.outlives_request:
            claim.settle(kept)


def prefers_polling(request: HttpRequest) -> bool:
    """Whether the caller would take a 202 and ask again, rather than wait (RFC 7240)."""
    return "respond-async" in request.headers.get("Prefer", "").lower()


def queued(place: int) -> HttpResponse:
    headers = {"Preference-Applied": "respond-async", "Retry-After": "1", "Cache-Control": "no-store"}
    return HttpResponse(msgspec.json.encode(wire.Queued(place)), "application/json", 202, headers=headers)


def publish_places(places: Mapping[Claim, int]) -> None:
    """For every worker to read. It also renews the claims, since this worker is evidently alive."""
    cases = [When(digest=claim.digest, then=place) for claim, place in places.items()]
    rows = _claims([claim.digest for claim in places]).exclude(place=WITHDRAWN)
    rows.update(place=Case(*cases), expires=clock.now() + CLAIMED_FOR)


def withdrawn(claims: Collection[Claim]) -> list[Claim]:
    rows = _claims([claim.digest for claim in claims]).filter(place=WITHDRAWN)
    digests = set(rows.values_list("digest", flat=True))
    return [claim for claim in claims if claim.digest in digests]


def _claim_or_wait(digest: str, *, polling: bool) -> StoredReply | None:
    """The first request's row, once it has something to tell, or None if this is the first request."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        earlier = StoredReply.objects.filter(digest=digest, expires__gt=clock.now()).first()
        if earlier is None and _claim(digest):
            return None
        if earlier and (earlier.sealed or (polling and earlier.place)):
            return earlier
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


def _claims(digests: list[str]) -> QuerySet[StoredReply]:
    return StoredReply.objects.filter(digest__in=digests, sealed="")


def _record(asked: str, response: HttpResponse) -> _Reply:
    if isinstance(response, SimpleTemplateResponse):
        response.render()
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    return _Reply(asked, response.status_code, dict(response.headers), cookies, response.content)


def _repeat(request: HttpRequest, claim: Claim, earlier: StoredReply) -> HttpResponse:
    reply = msgspec.json.decode(claim.cipher.decrypt(earlier.sealed), type=_Reply)
    if reply.request != claim.asked:
        raise Refusal("key_reused", f"That {HEADER} was used for a different request. Choose a new one.")
    if not is_success(reply.status):  # from the waiting line, and kept only until somebody had heard it
        StoredReply.objects.filter(digest=earlier.digest, sealed=earlier.sealed).delete()
    response = HttpResponse(reply.content, status=reply.status, headers=reply.headers)
    identity.browser_credential(request)  # finds this server's cookie slot
    for cookie in reply.cookies:
        response.cookies.load(cookie)
    return response
