"""A client that long-polls, with the methods of the tests' `Socket`."""

import time

import httpx

from tests.support.bot import ok
from tests.support.sockets import PATIENCE, Socket


class Poller(Socket):
    """It polls only when asked for a frame. Given several URLs, it takes them in turn."""

    def __init__(self, urls, path, token=None):
        self.urls, self.path = [urls] if isinstance(urls, str) else list(urls), path
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http = httpx.Client(headers=headers, timeout=PATIENCE, verify=False, trust_env=False)
        self.cursor = self.closed = None
        self.seen, self._unclaimed, self.polls = [], [], 0

    def __exit__(self, *error):
        self.http.close()

    def fetch(self, **query):
        """One reply, which is not taken in: as if it had been lost."""
        url = httpx.URL(f"{self.urls[self.polls % len(self.urls)]}/poll/v1/{self.path}")
        self.polls += 1
        cursor = {"cursor": self.cursor} if self.cursor else {}
        return ok(self.http.get(url.copy_merge_params(cursor | query)))

    def poll(self, **query):
        """The frames of one reply, without the heartbeat that ends it."""
        reply = self.fetch(**query)
        self.cursor, self.closed = reply["cursor"], reply["close"]
        *frames, heartbeat = reply["frames"]
        assert heartbeat["type"] == "heartbeat"
        self.seen += frames
        self._unclaimed += frames
        return frames

    def latest(self, kind):
        return next((frame for frame in reversed(self.seen) if frame["type"] == kind), {})

    def events(self):
        return [frame["event"]["seq"] for frame in self.seen if frame["type"] == "event"]

    def close_code(self):
        deadline = time.monotonic() + PATIENCE
        while not self.closed:
            self._receive(deadline)
        return self.closed

    def _receive(self, deadline):
        assert not self.closed, f"It closed with {self.closed}, after {self.seen[-1:]}."
        assert time.monotonic() < deadline, "It never came."
        self.poll()
