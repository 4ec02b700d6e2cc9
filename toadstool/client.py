"""Play in a room from a program.

This plays any game that lists its legal moves:

    with join(invite_link, name="Bot") as player:
        for view in player.views():
            if moves := player.moves():
                player.act(random.choice(moves))
"""

import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple, Self, TypeVar
from urllib.parse import unquote

from toadstool.rules import Invalid, JsonObject, Refusal
from toadstool.transport import NETWORK_ERRORS, SILENCE_SECONDS, Feed, SocketsWork, open_feed, request

__all__ = ["Link", "Player", "Refusal", "join"]

T = TypeVar("T")

FIRST_PAUSE, LONGEST_PAUSE = 0.1, 3.0

_PASSING = {"busy", "rate_limited", "too_many_sockets", "unavailable"}
_LINK = re.compile(r"(https?://[^\s/]+)/rooms/([0-9a-f]+)/?(?:\?[^\s#]*?)?[#?&]invite=([0-9a-f]+)")


class Link(NamedTuple):
    """The parts of an invite link."""

    server: str
    room: str
    invite: str

    @classmethod
    def read(cls, text: str) -> Self:
        """Finds the link in the text, even if a chat app has escaped its # or left a full stop on it."""
        found = _LINK.search(unquote(text))
        if found is None:
            raise Invalid("bad_link", "An invite link looks like http://HOST/rooms/ID#invite=CODE.")
        return cls(*found.groups())


def join(link: str, name: str = "Bot", *, token: str | None = None, patience: float = 60) -> "Player":
    """Take a seat as a new guest, or with an earlier Player's `token`, go back to theirs."""
    address = Link.read(link)
    # A server that is not there at the start is more likely a mistake than a restart, so do not wait for it.
    guests = f"{address.server}/api/v1/guests"
    token = token or _retried(lambda: request(guests, body={"name": name}), 0)["token"]
    return Player(address, str(token), patience)


class Player:
    """A seat in a room. Its calls outlast a lost connection or a restart, and raise ConnectionError only
    after `patience` seconds without the server. Where WebSockets are blocked, it polls."""

    def __init__(self, link: Link, token: str, patience: float = 60) -> None:
        self.link, self.token, self.patience = link, token, patience
        self.view: JsonObject = {}  # the latest view that this player has been sent
        self.seq = -1  # the number of the last event in that view
        self._feed: Feed | None = None
        self._opened = ExitStack()
        joined = self._post("join", {"invite": link.invite, "bench": False})
        self.link = link._replace(room=joined["room"])  # names the team's current room
        self.seat: int = joined["seat"]  # this player's own
        _retried(self._connect, patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect. The seat is kept; to give it up, first act with `{"type": "leave"}`."""
        self._opened.close()
        self._feed = None

    def act(self, action: JsonObject) -> JsonObject:
        """Makes a move and returns its event, or raises a Refusal. It happens once, even if it is resent."""
        reply = self._post("actions", {"id": secrets.token_hex(12), "action": action})
        event: JsonObject = reply["event"]
        self._learn(event["seq"], reply["state"])
        return event

    def moves(self) -> list[JsonObject]:
        """The actions that the game awaits from this seat now, if its rules list them."""
        url = f"{self.link.server}/api/v1/rooms/{self.link.room}/moves"
        moves: list[JsonObject] = _retried(lambda: request(url, self.token), self.patience)["results"]
        return moves

    def views(self) -> Iterator[JsonObject]:
        """The view now and after each change, ending with that of the finished game. Views that went out of
        date while you were thinking are skipped."""
        shown = None
        while True:
            _retried(lambda: self._listen(0), self.patience)
            while self.seq == shown:
                _retried(lambda: self._listen(SILENCE_SECONDS), self.patience)
            shown, view = self.seq, self.view
            yield view
            if view["status"] != "playing":
                return

    def _post(self, route: str, body: JsonObject) -> Any:
        url = f"{self.link.server}/api/v1/rooms/{self.link.room}/{route}"
        return _retried(lambda: request(url, self.token, body), self.patience)

    def _connect(self) -> None:
        """Each connection begins with the room as it stands."""
        self.close()
        feed = self._opened.enter_context(open_feed(self.link.server, f"rooms/{self.link.room}", self.token))
        while self._take(feed.receive(SILENCE_SECONDS)) != "room":
            pass
        self._feed = feed

    def _listen(self, seconds: float) -> None:
        """Take every frame that has come. Unless `seconds` is 0, there must be one by then."""
        if self._feed is None:
            self._connect()
            return
        feed, self._feed = self._feed, None  # so that after any failure, we connect afresh
        try:
            if seconds:
                self._take(feed.receive(seconds))
            with suppress(TimeoutError):
                while True:
                    self._take(feed.receive(0))
            self._feed = feed
        except SocketsWork:
            self._connect()

    def _take(self, frame: Any) -> str:
        match frame["type"]:
            case "room":
                self.seq, self.view = frame["room"]["seq"], frame["room"]["state"]
            case "event":
                self._learn(frame["event"]["seq"], frame["state"])
            case "refused":
                raise Refusal(frame["code"], frame["detail"])
        return str(frame["type"])

    def _learn(self, seq: int, view: JsonObject) -> None:
        if seq > self.seq:
            self.seq, self.view = seq, view


def _retried(attempt: Callable[[], T], patience: float) -> T:
    deadline, pause = None, FIRST_PAUSE
    while True:
        try:
            return attempt()
        except (*NETWORK_ERRORS, Refusal) as error:
            if isinstance(error, Refusal) and error.code not in _PASSING:
                raise
            deadline = deadline or time.monotonic() + patience
            if time.monotonic() >= deadline:
                raise ConnectionError(f"The server cannot be used: {error}") from error
        time.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)
