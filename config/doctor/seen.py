"""What a server reports at /healthz/request."""

from msgspec import Struct


class Seen(Struct, frozen=True):
    """How one request looked to the server."""

    origin: str
    public_url: str
    client: str
    is_local: bool
    proxies: int  # entries in X-Forwarded-For
    proxies_believed: int
    time: float
