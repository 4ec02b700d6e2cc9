"""Slows the guessing of passwords, for players and staff, without locking an account's owner out.

An account is named as "player:USERNAME" or "staff:USERNAME"."""

from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac

from toadstool_games.rooms.people import tokens
from toadstool_games.rooms.system import limits

COOKIE = "toadstool_known"
ACCOUNTS_KNOWN = 8  # to one browser


def spend_try(request: HttpRequest, account: str) -> None:
    known = any(constant_time_compare(mark, _mark(account)) for mark in _marks(request))
    limits.spend_login(request.META["REMOTE_ADDR"], account, known=known)


def remember_browser(request: HttpRequest, response: HttpResponseBase, account: str) -> None:
    """Marks this browser as one that has logged in to the account. It then has login attempts that strangers
    cannot use up, even after logging out."""
    marks = list(dict.fromkeys([_mark(account), *_marks(request)]))[:ACCOUNTS_KNOWN]
    tokens.set_cookie(response, COOKIE, ".".join(marks))


def _mark(account: str) -> str:
    return salted_hmac(COOKIE, account.encode(errors="replace"), algorithm="sha256").hexdigest()[:32]


def _marks(request: HttpRequest) -> list[str]:
    marks = request.COOKIES.get(COOKIE, "").split(".")[:ACCOUNTS_KNOWN]
    return [mark for mark in marks if mark.isascii() and mark.isalnum()]
