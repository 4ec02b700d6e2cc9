"""How the bot client reaches a server: requests, and a room's frames by WebSocket or by long polling."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPException
from importlib.metadata import version
from queue import Empty, Queue
from typing import Any, Protocol
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from toadstool.rules import JsonObject, Refusal

# Cloudflare, among others, refuses urllib's own.
USER_AGENT = f"toadstool-client/{version('toadstool-server')}"
SILENCE_SECONDS = 25  # the server sends a heartbeat every 10
OPEN_SECONDS = 4  # for a socket's first frame, before polling is tried instead
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 5.0, 60.0  # between tries at a socket, while polling
MAX_UNREAD_FRAMES = 1000

NETWORK_ERRORS = (OSError, HTTPException, WebSocketException)


class Feed(Protocol):
    def receive(self, seconds: float) -> Any:
        """The next frame, or TimeoutError. After any other error, open another feed."""


@contextmanager
def open_feed(server: str, path: str, token: str) -> Iterator[Feed]:
    with ExitStack() as opened:
        feed: Feed
        try:
            feed = opened.enter_context(_open_socket(server, path, token))
        except NETWORK_ERRORS:
            feed = polls = _Polls(server, path, token)
            opened.callback(polls.closed.set)
        yield feed


def request(url: str, token: str | None = None, body: JsonObject | None = None) -> Any:
    """A GET, or with a body a POST."""
    message = Request(url, headers={"User-Agent": USER_AGENT})
    if body is not None:
        message.data = json.dumps(body).encode()
        message.add_header("Content-Type", "application/json")
    if token:
        message.add_unredirected_header("Authorization", f"Bearer {token}")
    try:
        with urlopen(message, timeout=SILENCE_SECONDS) as reply:
            return json.load(reply)
    except HTTPError as error:
        with error:
            raise _refusal(error) from None


def _refusal(error: HTTPError) -> Refusal:
    try:
        problem = json.load(error)
        return Refusal(problem["code"], problem["detail"])
    except (ValueError, LookupError, TypeError):  # a proxy's own page
        code = "unavailable" if error.code > 500 else "bad_reply"
        return Refusal(code, f"The server answered with status {error.code}.")


@contextmanager
def _open_socket(server: str, path: str, token: str) -> Iterator[Feed]:
    """It is open once it has brought a frame, as a filter may pass the handshake and nothing more."""
    deadline = time.monotonic() + OPEN_SECONDS
    with connect(
        f"ws{server.removeprefix('http')}/ws/v1/{path}",
        additional_headers={"Authorization": f"Bearer {token}"},
        user_agent_header=USER_AGENT,
        open_timeout=OPEN_SECONDS,
        close_timeout=0.5,
    ) as connection:
        yield _Socket(connection, connection.recv(max(0, deadline - time.monotonic())))


class _Socket:
    def __init__(self, connection: ClientConnection, first: str | bytes) -> None:
        self._connection = connection
        self._unread = [first]

    def receive(self, seconds: float) -> Any:
        return json.loads(self._unread.pop() if self._unread else self._connection.recv(seconds))


class _Polls:
    """It polls on a thread of its own, so that a bot is present while it thinks, as on a socket."""

    def __init__(self, server: str, path: str, token: str) -> None:
        self.closed = threading.Event()
        self._frames: Queue[Any] = Queue()
        threading.Thread(target=self._poll, args=(f"{server}/poll/v1/{path}", token), daemon=True).start()
        threading.Thread(target=self._try_sockets, args=(server, token), daemon=True).start()

    def receive(self, seconds: float) -> Any:
        try:
            frame = self._frames.get(timeout=seconds)
        except Empty:
            raise TimeoutError from None
        if isinstance(frame, Exception):
            raise frame
        return frame

    def _poll(self, url: str, token: str) -> None:
        query = ""
        try:
            while not self.closed.is_set():
                reply = request(url + query, token)
                query = f"?cursor={reply['cursor']}"
                for frame in reply["frames"]:
                    self._frames.put(frame)
                if reply["close"] or self._frames.qsize() > MAX_UNREAD_FRAMES:
                    raise ConnectionError("The feed has closed.")
        except TimeoutError:  # from `receive`, that would only mean that there is no frame yet
            self._frames.put(ConnectionError("A poll was not answered."))
        except Exception as error:  # it is raised on the bot's own thread
            self._frames.put(error)

    def _try_sockets(self, server: str, token: str) -> None:
        pause = FIRST_RETRY_SECONDS
        while not self.closed.wait(pause):
            with suppress(*NETWORK_ERRORS), _open_socket(server, "lobby", token):
                self._frames.put(SocketsWork())
                return
            pause = min(2 * pause, LONGEST_RETRY_SECONDS)


class SocketsWork(ConnectionError):
    """A feed that polls ends with this once a socket gets through."""
