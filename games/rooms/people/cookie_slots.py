"""Lets servers on one host each keep a cookie of the same name, as browsers take no notice of ports.

The first server writes NAME, the next NAME_2, and so on. Each knows its own by the value, which only its
database holds, so a sign-in outlasts a change of port, of secret key or of machine."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from django.http import HttpRequest, HttpResponseBase, parse_cookie

SLOTS = 16  # any further servers share the last

_CLAIMED = "toadstool.cookie_slots"

Found = TypeVar("Found")


def find(
    cookies: Mapping[str, str], name: str, recognise: Callable[[str], Found | None]
) -> tuple[str, Found | None]:
    """This server's slot and what its value stands for, or else a free slot."""
    slots = [name, *(f"{name}_{number}" for number in range(2, SLOTS + 1))]
    for slot in slots:
        if cookies.get(slot) and (found := recognise(cookies[slot])):
            return slot, found
    return next((slot for slot in slots if not cookies.get(slot)), slots[-1]), None


def claim(request: HttpRequest, name: str, recognise: Callable[[str], Found | None]) -> Found | None:
    """After this, the request and its response can use `name` as if no other server did."""
    sent = parse_cookie(request.headers.get("Cookie", ""))
    slot, found = find(sent, name, recognise)
    request.META.setdefault(_CLAIMED, {})[name] = slot
    request.COOKIES.pop(name, None)
    if found:
        request.COOKIES[name] = sent[slot]
    return found


def settle(request: HttpRequest, response: HttpResponseBase) -> None:
    """Move the response's cookies to the slots that were claimed for them."""
    for name, slot in request.META.get(_CLAIMED, {}).items():
        if (cookie := response.cookies.pop(name, None)) is not None:
            cookie.set(slot, cookie.value, cookie.coded_value)
            response.cookies[slot] = cookie
