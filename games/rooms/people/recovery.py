"""The one-time code that stands in for a forgotten password, since we ask for no email."""

import secrets

from toadstool_games.rooms.people import identity, typed_codes

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no two can be mistaken for each other
GROUPS, GROUP_LENGTH = 5, 4  # 100 bits, so a fast hash is enough
_MISREAD = str.maketrans("OIL", "011")


def new_code() -> str:
    return "-".join("".join(secrets.choice(ALPHABET) for _ in range(GROUP_LENGTH)) for _ in range(GROUPS))


def digest(typed: str) -> str:
    """The same however the code was spaced, cased or copied out by hand."""
    return identity.digest(typed_codes.plain(typed).translate(_MISREAD))
