"""The checks that every request and socket passes before it reaches Django or a consumer."""

import logging
import re
import time
from typing import Any
from urllib.parse import unquote_to_bytes

import msgspec
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.utils.http import parse_header_parameters

from toadstool.kernel.refusal import Forbidden, Invalid, Refusal
from toadstool_config import proxies
from toadstool_games.rooms import errors, wire
from toadstool_games.rooms.live import runtime
from toadstool_games.rooms.sockets import long_polling
from toadstool_games.rooms.system import addresses, advice, limits, metrics
from toadstool_games.rooms.system.asgi_types import Application, Message, Receive, Scope, Send, header

VISIT = "toadstool.visit"  # its key in the scope
# A checker may call the server by any name, and these tell a stranger's page nothing.
_FOR_CHECKERS = ("/healthz", "/readyz", "/livez", "/metrics")

access_log = logging.getLogger("toadstool.access")

# A chat app may escape a link's #, which puts the invite in the path. No route has a part as long as a code.
_AFTER_ROOM = re.compile(r"(?is)(rooms/[0-9a-f]{24}(?:/[\w.]{1,20}(?=/|\Z))*+|invite(?=.{24})).+")


class Gate:
    def __init__(self, application: Any, polls: Application) -> None:
        self.application, self.polls = application, polls
        self._large_uploads: set[Receive] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        runtime.start()
        _see_past_proxies(scope)
        if scope["type"] == "http" and scope["path"].startswith(long_polling.PREFIX):
            # A drain does not wait for a poll, but ends it as it does a socket.
            await self._request(self._poll, scope, receive, send)
            return
        if scope["type"] == "http":
            with runtime.in_flight():
                await self._request(self.application, scope, receive, send)
            return
        try:
            _check_target(scope)
            _check_origin(scope)
        except Refusal:
            await receive()
            await send({"type": "websocket.close"})
        else:
            await self.application(scope, receive, send)

    async def _poll(self, scope: Scope, receive: Receive, send: Send) -> None:
        _check_origin(scope)
        await self.polls(scope, receive, send)

    async def _request(self, application: Application, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.monotonic()
        replying = False

        async def send_and_count(message: Message) -> None:
            nonlocal replying
            if message["type"] == "http.response.start":
                replying = True
                _record(scope, message["status"], time.monotonic() - started)
            await send(message)

        try:
            _check_target(scope)
            await application(scope, self._bounded(scope, receive), send_and_count)
        except Refusal as refusal:
            if replying:
                raise  # The server cuts the connection, so half a log cannot pass for a whole one.
            body = msgspec.json.encode(wire.Problem(refusal.code, refusal.detail))
            headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
            status = errors.status_of(refusal)
            await send_and_count({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": body})
        finally:
            self._large_uploads.discard(receive)

    def _bounded(self, scope: Scope, receive: Receive) -> Receive:
        """Refuse a body over the largest limit before Django spools it. Routes have their own limits."""
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            limits.require_body_within_limit(scope["path"], received)
            # Only an archive can be this large, and its route reads it into memory.
            if received > limits.MAX_UPLOAD_BYTES and receive not in self._large_uploads:
                if len(self._large_uploads) >= limits.MAX_LARGE_UPLOADS:
                    raise errors.Unavailable("busy", f"Other archives are being checked. {limits.VERIFY_IT}")
                self._large_uploads.add(receive)
            return message

        return receive_within_limit


def _see_past_proxies(scope: Scope) -> None:
    """After this, the scope describes the visitor's own request."""
    visit = scope[VISIT] = proxies.read(scope)
    is_checker = scope["path"] in _FOR_CHECKERS
    host = "localhost" if is_checker else visit.host
    others = [(name, value) for name, value in scope["headers"] if name != b"host"]
    scope["headers"] = [(b"host", host.encode("latin-1")), *others]
    scope[addresses.LOCAL] = visit.is_local
    if visit.hops:
        scope["client"] = (visit.client, 0)
    if visit.is_https:
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"
    if visit.advice and not is_checker:
        scope[advice.UNKNOWN_CLIENT] = advice.give(visit.advice)


def _check_target(scope: Scope) -> None:
    if b"\0" in unquote_to_bytes(scope["query_string"]) or "\0" in scope["path"]:
        raise Invalid("bad_url", "A URL cannot hold a NUL character.")
    try:
        parse_header_parameters(header(scope, b"content-type"))
    except (LookupError, ValueError):
        # Django would meet this while building the request, before any handler is in place.
        raise Invalid("bad_header", "The Content-Type header is malformed.") from None
    _check_host(scope)


def _check_host(scope: Scope) -> None:
    """A stranger's domain that resolves to this machine must not become a same-origin page."""
    visit: proxies.Visit = scope[VISIT]
    host = header(scope, b"host")
    name, _ = split_domain_port(host)
    is_vouched_for = visit.is_certified and not settings.PUBLIC_URL
    if name and (is_vouched_for or addresses.parse(name) or validate_host(name, settings.HOST_NAMES)):
        return
    # This only words the advice, so any proxy's word will do. Browsers send Sec-Fetch only over https.
    seems_https = "https" in header(scope, b"x-forwarded-proto") or header(scope, b"sec-fetch-site")
    remedy = advice.on_address(f"{'https' if seems_https else 'http'}://{host}")
    raise Invalid("bad_host", f"This server does not answer to that name. {remedy} {visit.advice}".strip())


def _check_origin(scope: Scope) -> None:
    origin = header(scope, b"origin").lower()
    host = header(scope, b"host").lower()
    if origin and origin not in (f"http://{host}", f"https://{host}", settings.PUBLIC_URL):
        raise Forbidden("bad_origin", "Pages of another site cannot open sockets here.")


def _record(scope: Scope, status: int, seconds: float) -> None:
    metrics.REQUESTS.labels(status).inc()
    path = _AFTER_ROOM.sub(r"\1…", scope["path"])
    fields = {"method": scope["method"], "path": path, "status": status, "ms": round(seconds * 1000)}
    access_log.info("%(method)s %(path)r %(status)d %(ms)d ms", fields, extra=fields)
