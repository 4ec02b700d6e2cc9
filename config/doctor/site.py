"""Asks a site things as a visitor would. It follows no redirect, so it only ever talks to that site."""

import http.client
import ssl
from contextlib import closing
from dataclasses import dataclass
from email.message import Message
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

import msgspec

from toadstool_config.doctor.seen import Seen
from toadstool_games.rooms.system import advice

TIMEOUT_SECONDS = 10
MAX_REPLY_BYTES = 8 * 2**20
# A CDN may refuse a request that has no name, or Python's.
USER_AGENT = f"toadstool-doctor/{version('toadstool-server')}"

FAILURES = (OSError, http.client.HTTPException)


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Message
    body: bytes

    def summary(self) -> str:
        """With Toadstool's own words, if it was Toadstool that refused."""
        try:
            return f"status {self.status}: {msgspec.json.decode(self.body)['detail']}"
        except (msgspec.DecodeError, KeyError, TypeError):
            return f"status {self.status}."


class NotToadstool(Exception):
    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class Site:
    def __init__(self, url: str) -> None:
        """Any of the site's links will do. Raises ValueError if it is not one."""
        parts = urlsplit(url if "://" in url else f"https://{url}")
        self.is_https = parts.scheme == "https"
        self.name = (parts.hostname or "").encode("idna").decode()
        host = f"[{self.name}]" if ":" in self.name else self.name
        is_usual_port = parts.port in (None, 443 if self.is_https else 80)
        self.host = host if is_usual_port else f"{host}:{parts.port}"
        self.origin = f"{parts.scheme}://{self.host}"
        if not advice.ORIGIN.fullmatch(self.origin):
            raise ValueError(url)

    def request(
        self,
        path: str,
        headers: dict[str, str] | None = None,
        *,
        method: str = "GET",
        body: bytes | None = None,
    ) -> Reply:
        with closing(self._connection()) as connection:
            connection.request(method, path, body, {"User-Agent": USER_AGENT, **(headers or {})})
            reply = connection.getresponse()
            return Reply(reply.status, reply.headers, reply.read(MAX_REPLY_BYTES))

    def seen(self, headers: dict[str, str] | None = None) -> Seen:
        reply = self.request("/healthz/request", headers)
        try:
            return msgspec.json.decode(reply.body, type=Seen)
        except msgspec.DecodeError:
            raise NotToadstool(reply) from None

    def certificate(self) -> dict[str, Any]:
        with closing(self._connection()) as connection:
            connection.connect()
            assert isinstance(connection.sock, ssl.SSLSocket)
            return connection.sock.getpeercert() or {}

    def _connection(self) -> http.client.HTTPConnection:
        kind = http.client.HTTPSConnection if self.is_https else http.client.HTTPConnection
        return kind(self.host, timeout=TIMEOUT_SECONDS)
