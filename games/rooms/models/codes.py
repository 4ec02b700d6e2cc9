"""Random ids and secrets."""

import secrets


def new_code() -> str:
    """Unguessable, and safe in a URL, a file name or a command line."""
    return secrets.token_hex(12)


def new_secret() -> str:
    return secrets.token_hex(32)
