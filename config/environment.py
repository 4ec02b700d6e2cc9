"""Reads the settings that an operator gives through environment variables."""

import os
import secrets
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

_SWITCH = {"on": True, "1": True, "true": True, "off": False, "0": False, "false": False}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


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


def url(name: str, *schemes: str) -> str:
    value = text(name)
    if value and urlsplit(value).scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(f'{s}://' for s in schemes)}.")
    return value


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


def database() -> dict[str, Any]:
    address = url("DATABASE_URL", "postgresql", "postgres")
    if not address:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_dir() / "toadstool.sqlite3",
            "OPTIONS": {
                # A deferred transaction that later writes fails at once instead of waiting its turn.
                "transaction_mode": "IMMEDIATE",
                "timeout": 15,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    config = dict(dj_database_url.parse(address))
    config["OPTIONS"] = {
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        "pool": {
            "min_size": 2,
            "max_size": number("TOADSTOOL_DATABASE_CONNECTIONS", 12, minimum=4),
            "timeout": 3,
            # The pool's retries back off without bound. Giving up early lets the next request start afresh.
            "reconnect_timeout": 1,
        },
        **dj_database_url.parse(address).get("OPTIONS", {}),
    }
    return config


def check() -> None:
    """Load the settings now, since Django would hide a mistake in them behind "Unknown command"."""
    from django.conf import settings

    settings.INSTALLED_APPS  # noqa: B018
