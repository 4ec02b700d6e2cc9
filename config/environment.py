"""Reads the settings that an operator gives through environment variables."""

import os
import re
import secrets
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

if TYPE_CHECKING:
    from psycopg_pool import ConnectionPool

_SWITCH = {"on": True, "1": True, "true": True, "off": False, "0": False, "false": False}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def label(name: str, default: str, longest: int) -> str:
    value = " ".join(text(name).split()) or default
    if len(value) > longest:
        raise ImproperlyConfigured(f"{name} can be at most {longest} characters long.")
    return value


def names(name: str) -> list[str]:
    """With commas or spaces between them. A repeat counts once."""
    return list(dict.fromkeys(text(name).replace(",", " ").split()))


def switch(name: str, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in _SWITCH:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return _SWITCH.get(value, default)


def number(name: str, default: int, minimum: int = 0) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or int(value) < minimum:
        raise ImproperlyConfigured(f"{name} must be a whole number of {minimum} or more, not {value!r}.")
    return int(value)


def optional_number(name: str) -> int | None:
    return number(name, 0) if text(name) else None


def url(name: str, *schemes: str) -> str:
    return _checked_url(name, text(name), schemes)


def _checked_url(name: str, value: str, schemes: tuple[str, ...]) -> str:
    """Errors leave the value out, as it may hold a password."""
    if value and not value.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(f'{s}://' for s in schemes)}.")
    try:
        urlsplit(value).port  # noqa: B018 (raises if it is not a number)
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} has a bad host or port. In a password, write / as %2F, # as %23 and ? as %3F."
        ) from None
    return value


def origin(name: str) -> str:
    """A site's address, written as browsers write it in an Origin header."""
    value = url(name, "https", "http").rstrip("/").lower()
    parts = urlsplit(value)
    if value and (not parts.hostname or parts.username or value != f"{parts.scheme}://{parts.netloc}"):
        raise ImproperlyConfigured(f"{name} must be like https://games.example.com, with no path.")
    return value.removesuffix(":443" if parts.scheme == "https" else ":80")


def data_dir() -> Path:
    return Path(text("TOADSTOOL_DATA_DIR") or platformdirs.user_data_dir("toadstool")).expanduser().absolute()


def make_data_dir() -> None:
    try:
        data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {data_dir()} for data ({error.strerror}). Set TOADSTOOL_DATA_DIR to another folder."
        ) from None


@cache
def secret_key() -> str:
    if given := text("TOADSTOOL_SECRET_KEY"):
        return given
    make_data_dir()
    path = data_dir() / "secret_key"
    with FileLock(path.with_suffix(".lock")):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


def signing_key() -> str:
    """Errors leave the value out."""
    value = text("TOADSTOOL_SIGNING_KEY")
    if value and not re.fullmatch(r"[0-9a-fA-F]{64}", value):
        raise ImproperlyConfigured(
            "TOADSTOOL_SIGNING_KEY must be 64 hex digits, as from `openssl rand -hex 32`."
        )
    return value


def database() -> dict[str, Any]:
    address = text("DATABASE_URL")
    return _postgresql(address) if address else _sqlite()


def _sqlite() -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_dir() / "toadstool.sqlite3",
        "OPTIONS": {
            # A deferred transaction that later writes fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 15,
            # On macOS, only fullfsync gets past the drive's cache. Elsewhere it does nothing.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def _postgresql(address: str) -> dict[str, Any]:
    hosts = [
        dj_database_url.parse(_checked_url("DATABASE_URL", each, ("postgresql", "postgres")))
        for each in _for_each_host(address)
    ]
    config: dict[str, Any] = dict(hosts[0])
    if len(hosts) > 1:
        config["HOST"] = ",".join(host["HOST"] for host in hosts)
        config["PORT"] = ",".join(str(host["PORT"] or 5432) for host in hosts)
        # Otherwise libpq would settle for a standby, where no move can be saved.
        config["OPTIONS"] = {"target_session_attrs": "read-write", **config.get("OPTIONS", {})}
    if not config.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL must end with the name of a database, such as /toadstool.")
    options = {
        "connect_timeout": 3,
        # Together these notice within about 10 s that the database's host has vanished.
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "pool": {
            "min_size": 2,
            # The watchdog has the other.
            "max_size": number("TOADSTOOL_DATABASE_CONNECTIONS", 12, minimum=4) - 1,
            "timeout": 4,
            # The pool's own retries back off without bound, which would prolong an outage.
            "reconnect_timeout": 0.5,
            "reconnect_failed": _retry_if_wanted,
        },
    }
    return {
        **config,
        "ENGINE": "toadstool_games.rooms.system.postgresql",
        "OPTIONS": options | config.get("OPTIONS", {}),
    }


def _for_each_host(address: str) -> list[str]:
    """libpq takes several, as in postgresql://ada@one:5432,two:5433/toadstool, but urllib does not."""
    parts = re.fullmatch(r"(\w+://(?:[^/?#]*@)?)([^/?#]*)(.*)", address)
    return [parts[1] + host + parts[3] for host in parts[2].split(",")] if parts else [address]


def _retry_if_wanted(pool: "ConnectionPool") -> None:
    if pool.get_stats()["requests_waiting"]:
        pool.check()


def check() -> None:
    """Load the settings now, since Django would hide a mistake in them behind "Unknown command"."""
    from django.conf import settings

    module = text("DJANGO_SETTINGS_MODULE") or "toadstool_config.settings"
    os.environ["DJANGO_SETTINGS_MODULE"] = module
    try:
        apps = settings.INSTALLED_APPS
    except ImportError as error:
        raise ImproperlyConfigured(
            f"DJANGO_SETTINGS_MODULE is {module}, which cannot be imported: {error}. Is it on PYTHONPATH?"
        ) from error
    if "toadstool_config" not in apps:
        raise ImproperlyConfigured(
            f"DJANGO_SETTINGS_MODULE is {module}, which is not for Toadstool. "
            "Unset it, or begin that module with `from toadstool_config.settings import *`."
        )
