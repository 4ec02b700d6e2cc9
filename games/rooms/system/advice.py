"""Names the setting that a request has shown to be missing, in the log and on the admin's home page.

Anyone can send a request, so the advice says "if", quotes only what looks like an address, and is bounded.
"""

import logging
import re
import time
from collections import deque

from django.conf import settings
from django.http import HttpRequest

# The key under which the gate leaves advice in a request's scope, if its visitor's address is not known.
UNKNOWN_CLIENT = "toadstool.unknown_client"

SHOWN = 5
LOGGED_PER_HOUR = 20
HOUR = 3600
DAY = 24 * HOUR

ORIGIN = re.compile(r"https?://(?P<name>[a-z0-9.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::[0-9]{1,5})?")

logger = logging.getLogger("toadstool.setup")

_last_given: dict[str, float] = {}  # oldest first
_logged: deque[float] = deque(maxlen=LOGGED_PER_HOUR)


def give(advice: str) -> str:
    now = time.monotonic()
    is_new = _last_given.pop(advice, None) is None
    _last_given[advice] = now
    for old in list(_last_given)[:-SHOWN]:
        _last_given.pop(old, None)
    if is_new and (len(_logged) < LOGGED_PER_HOUR or now - _logged[0] > HOUR):
        _logged.append(now)
        logger.warning("%s", advice)
    return advice


def recent() -> list[str]:
    """What this process has advised in the last day, newest first."""
    return [advice for advice, when in reversed(_last_given.copy().items()) if time.monotonic() - when < DAY]


def on_address(origin: str) -> str:
    """For a visitor who used an address that the server does not know as its own."""
    found = ORIGIN.fullmatch(origin)
    if found is None:
        return ""
    if settings.PUBLIC_URL:
        return give(
            f"A visitor used {origin}, but this site's address is {settings.PUBLIC_URL}. "
            f"If it has moved, start the server with TOADSTOOL_PUBLIC_URL={origin} set. "
            f"For a second name, use TOADSTOOL_ALLOWED_HOSTS={found['name']} instead."
        )
    return give(
        f"If {origin} is this site's address, start the server with TOADSTOOL_PUBLIC_URL={origin} set."
    )


def on_csrf_failure(request: HttpRequest) -> str:
    """Advice if a proxy has hidden the address that the browser used, and otherwise nothing."""
    origin = request.headers.get("Origin", "")
    is_foreign = request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    if is_foreign or origin in (f"{request.scheme}://{request.get_host()}", settings.PUBLIC_URL):
        return ""
    advice = on_address(origin)
    return advice and f"{advice} {on_client(request)}".strip()


def on_client(request: HttpRequest) -> str:
    return str(getattr(request, "scope", {}).get(UNKNOWN_CLIENT, ""))
