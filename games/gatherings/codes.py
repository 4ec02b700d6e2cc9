"""The short code on the projector."""

import secrets
import unicodedata

from games.rooms.errors import NotFound

# No vowels, so no words; and none of B, D, G, N, S, T, V, Z, 0, 1 and 5, which look or sound like others.
ALPHABET = "CFHJKLMPQRWXY2346789"
LENGTH = 8
LIFETIME = 12 * 3600 * 1000  # milliseconds, from when it is made or a round last starts

_MAX_TYPED = 100


def new() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read(typed: str) -> str:
    """Whatever its case, and whatever spaces or punctuation came with it."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:_MAX_TYPED]))).upper()
    if len(code) != LENGTH:
        raise NotFound("no_gathering", f"A code has {LENGTH} letters and digits. Check the screen again.")
    if stray := next((character for character in code if character not in ALPHABET), None):
        raise NotFound("no_gathering", f"No code has {stray} in it. Check the screen again.")
    return code


def unknown() -> NotFound:
    return NotFound("no_gathering", "No gathering has that code. It may be mistyped, or have expired.")
