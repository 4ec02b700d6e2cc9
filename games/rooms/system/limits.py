"""How much one client may ask for. Each rate leaves room for a classroom behind one address."""

import hashlib
import ipaddress
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

from django.conf import settings
from limits import RateLimitItem, parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from toadstool_games.rooms.errors import Throttled, TooLarge, too_large
from toadstool_games.rooms.system import site

MAX_MESSAGE_BYTES = 64 * 2**10  # a JSON body or a socket frame
MAX_UPLOAD_BYTES = 16 * 2**20
MAX_ARCHIVE_BYTES = 128 * 2**20  # a gathering's, as exported and as uploaded
MAX_LARGE_UPLOADS = 2  # archives over MAX_UPLOAD_BYTES that one worker takes at once
MAX_UNSENT_BYTES = 2**20  # for one socket
MAX_FRAME_BYTES = (
    500_000  # an event with its view; a game's last move and its `close` must both fit the above
)
MAX_SOCKETS = 10_000  # for one address; each member of a gathering has two
MAX_PLAYER_SOCKETS = 100

VERIFY_IT = "Check it on your own computer, with `toadstool verify FILE`."

RATES: dict[str, tuple[RateLimitItem, str]] = {
    "action": (parse("200 per 10 seconds"), "actions"),
    "chat": (parse("10 per 10 seconds"), "messages"),
    "reaction": (parse("10 per 10 seconds"), "reactions"),
    "vote": (parse("20 per 10 seconds"), "votes"),
    "guest": (parse("300 per hour"), "new guests from this address"),
    "bot": (parse("600 per hour"), "new bots"),
    "room": (parse("300 per hour"), "new rooms"),
    "room_by_address": (parse("3000 per hour"), "new rooms from this address"),
    "gathering": (parse("100 per hour"), "new gatherings from this address"),
    "gathered_guest": (parse("5000 per hour"), "new guests at gatherings from this address"),
    "joining": (parse("10 per minute"), "joins"),
    "wrong_code": (parse("20 per 10 minutes"), "wrong codes"),
    "wrong_code_by_address": (parse("600 per hour"), "wrong codes from this address"),
    "round": (parse("120 per hour"), "new rounds"),
    "round_by_address": (parse("600 per hour"), "new rounds from this address"),
    "archive": (parse("10 per 10 minutes"), "archives"),
    "large_archive": (parse("20 per hour"), "checks of large archives from this address"),
    "login": (parse("10 per 15 minutes"), "logins for this username"),
    "login_by_username": (parse("50 per 15 minutes"), "logins for this username"),
    "login_by_network": (parse("3 per 15 minutes"), "logins for this username from your network"),
    "login_by_address": (parse("200 per 15 minutes"), "logins from this address"),
    "recovery": (parse("60 per 15 minutes"), "recovery codes from this address"),
    "receipt": (parse("1200 per minute"), "receipts"),
    "report": (parse("20 per hour"), "reports"),
    "report_by_address": (parse("60 per hour"), "reports from this address"),
    "analysis": (parse("240 per minute"), "hints, audits and other analyses"),
}

_REDIS_RETRY_SECONDS = 5

_Check = Callable[..., bool]

logger = logging.getLogger("toadstool.limits")
_local = FixedWindowRateLimiter(MemoryStorage())
_redis_back_at = 0.0


def body_limit(path: str) -> int:
    """The most that is taken in before a route applies its own limit."""
    return MAX_ARCHIVE_BYTES if path.endswith("/gatherings/audits") else MAX_UPLOAD_BYTES


def require_body_within_limit(path: str, size: int) -> None:
    if size > (limit := body_limit(path)):
        refusal = too_large(limit)
        raise TooLarge(refusal.code, f"{refusal.detail} {VERIFY_IT}") if path.endswith("/audits") else refusal


def spend(name: str, key: str, uses: int = 1) -> None:
    """Count a use, or raise Throttled. With Redis the count is shared by all workers."""
    _require(name, key, partial(FixedWindowRateLimiter.hit, cost=uses))


def require_unspent(name: str, key: str) -> None:
    """`spend`, but it counts nothing: for a limit on failures, which must then refuse every try."""
    _require(name, key, FixedWindowRateLimiter.test)


def _require(name: str, key: str, allows: _Check) -> None:
    if not settings.RATE_LIMITS:
        return
    rate, what = RATES[name]
    wait = _ask(allows, rate, name, hashlib.sha256(key.encode(errors="replace")).hexdigest()[:32])
    if wait:
        problem = f"Too many {what}: the limit is {_in_words(rate)}. Try again in {wait} s."
        refusal = Throttled("rate_limited", problem)
        refusal.retry_after = wait
        raise refusal


def spend_login(address: str, username: str, *, known: bool = False) -> None:
    """Strangers elsewhere cannot use up all of anyone's tries. A `known` browser has been in the account."""
    if known:
        with suppress(Throttled):
            return spend("login", f"known {username}")
    spend("login_by_address", client_of(address))
    spend("login", f"{client_of(address)} {username}")
    try:
        spend("login_by_username", username)
    except Throttled:  # guessed at from many addresses
        spend("login_by_network", f"{_network_of(address, 24, 48)} {username}")


def client_of(address: str) -> str:
    """One IPv6 customer has a whole /64."""
    return _network_of(address, 32, 64).removesuffix("/32")


def _network_of(address: str, ipv4_bits: int, ipv6_bits: int) -> str:
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv6Address):
        parsed = parsed.ipv4_mapped or parsed
    return str(ipaddress.ip_network((parsed, ipv4_bits if parsed.version == 4 else ipv6_bits), strict=False))


def _in_words(rate: RateLimitItem) -> str:
    unit = rate.GRANULARITY.name
    return f"{rate.amount:,} per {unit if rate.multiples == 1 else f'{rate.multiples} {unit}s'}"


def _ask(allows: _Check, rate: RateLimitItem, *key: str) -> int:
    global _redis_back_at
    if settings.REDIS_URL and time.monotonic() >= _redis_back_at and (site_name := site.name()):
        try:
            return _seconds_to_wait(_shared(), allows, rate, site_name, *key)
        except StorageError as error:
            logger.warning(
                "Counting rate limits in this worker alone, as Redis failed: %s", error.storage_error
            )
            _redis_back_at = time.monotonic() + _REDIS_RETRY_SECONDS
    return _seconds_to_wait(_local, allows, rate, *key)


def _seconds_to_wait(limiter: FixedWindowRateLimiter, allows: _Check, rate: RateLimitItem, *key: str) -> int:
    if allows(limiter, rate, *key):
        return 0
    return max(1, math.ceil(limiter.get_window_stats(rate, *key).reset_time - time.time()))


@cache
def _shared() -> FixedWindowRateLimiter:
    address = settings.REDIS_URL.replace("unix://", "redis+unix://")
    storage = RedisStorage(address, wrap_exceptions=True, socket_timeout=0.5, socket_connect_timeout=0.5)
    return FixedWindowRateLimiter(storage)
