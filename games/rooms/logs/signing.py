"""The server's Ed25519 key, and the receipts that it signs.

The key is in the database unless the operator gives one. So every worker on every host has it, and a backup
brings it to a new machine. Every public key that has signed stays listed, so an old receipt can be named.
"""

import secrets
from collections.abc import Sequence

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.conf import settings
from django.db import connection

from toadstool.kernel import receipts
from toadstool.kernel.receipts import Receipt
from toadstool_games.rooms.logs import store
from toadstool_games.rooms.models import SigningKey


def receipt_for(room_id: str, up_to: int | None = None) -> Receipt:
    """Read from the table and not from a cache, so that only what is committed is ever signed."""
    event = store.last_event(room_id, up_to)
    return receipts.sign(private_key(), room_id, event.seq, event.hash)


def private_key() -> Ed25519PrivateKey:
    """The key that signs receipts. If several workers find none, one of them creates it and all use that."""
    if settings.SIGNING_KEY:
        given = _from_seed(settings.SIGNING_KEY)
        SigningKey.objects.get_or_create(key=receipts.public_key(given))
        return given
    seed = secrets.token_hex(32)
    fresh = {"seed": seed, "key": lambda: receipts.public_key(_from_seed(seed))}
    return _from_seed(SigningKey.objects.get_or_create(generated=True, defaults=fresh)[0].seed)


def public_keys() -> list[str]:
    """The one in use, and then the others, newest first."""
    current = receipts.public_key(private_key())
    return [current, *SigningKey.objects.exclude(key=current).order_by("-pk").values_list("key", flat=True)]


def stored_keys() -> list[SigningKey]:
    """There may be no table for them yet."""
    has_table = SigningKey._meta.db_table in connection.introspection.table_names()
    return list(SigningKey.objects.order_by("pk")) if has_table else []


def keep(keys: Sequence[SigningKey]) -> None:
    """Bring back the keys that a restore dropped. If the backup had its own, these only stay listed."""
    for old in keys:
        signs = old.generated and not SigningKey.objects.filter(generated=True).exists()
        private = {"generated": True, "seed": old.seed} if signs else {}
        SigningKey.objects.update_or_create(key=old.key, defaults=private)


def _from_seed(seed: str) -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(seed))
