"""The short code on the projector."""

import secrets

from django.utils.crypto import constant_time_compare, salted_hmac

from toadstool_games.rooms.errors import NotFound
from toadstool_games.rooms.people import typed_codes

# No vowels, so no words; and none of B, D, G, N, S, T, V, Z, 0, 1 and 5, which look or sound like others.
ALPHABET = "CFHJKLMPQRWXY2346789"
LENGTH = 8
TICKET_LENGTH = 10
LIFETIME = 12 * 3600 * 1000  # milliseconds, from when it is made or a round last starts

_MAX_TYPED = 100


def new() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read(typed: str) -> str:
    code = typed_codes.plain(typed[:_MAX_TYPED])
    if foreign := next((character for character in code if not character.isascii()), None):
        problem = f"No code has {foreign} in it. Switch your keyboard to plain English letters."
        raise NotFound("no_gathering", problem)
    if len(code) != LENGTH:
        raise NotFound("no_gathering", f"A code has {LENGTH} letters and digits. Check the screen again.")
    if stray := next((character for character in code if character not in ALPHABET), None):
        raise NotFound("no_gathering", f"No code has {stray} in it. Check the screen again.")
    return code


def ticket(code: str) -> str:
    """A token that the QR code carries beside the code. It proves that the code was seen and not guessed."""
    return salted_hmac("gathering ticket", code, algorithm="sha256").hexdigest()[:TICKET_LENGTH]


def was_seen(code: str, given: str) -> bool:
    return given.isascii() and constant_time_compare(given, ticket(code))


def unknown() -> NotFound:
    return NotFound("no_gathering", "No gathering has that code. It may be mistyped, or have expired.")
