"""The address to give to other people, which is not always the one that a page was opened at."""

import ipaddress
from collections.abc import Mapping
from typing import Any

import ifaddr
from django.conf import settings

# The key that the gate sets in the scope of a request that seems to come from a browser on this machine.
# A proxy that adds no header looks the same, so it must never grant a right.
LOCAL = "toadstool.local"

_VIRTUAL_ADAPTERS = (
    "br-",
    "bridge",
    "docker",
    "tailscale",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "vm",
    "wg",
)

_port_on_network: int | None = None


def is_loopback(name: str) -> bool:
    """Whether this host name or IP address means "this machine" to whoever uses it."""
    address = parse(name)
    if address is None:
        return name == "localhost" or name.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def parse(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def on_network(port: int) -> list[str]:
    """This machine's URLs, with the one that a phone nearby is likeliest to reach first."""
    found = sorted(
        (adapter.name.startswith(_VIRTUAL_ADAPTERS), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    )
    return [f"http://{address}:{port}" for *_, address in found]


def listening_on(host: str, port: int) -> None:
    global _port_on_network
    _port_on_network = port if ipaddress.ip_address(host).is_unspecified else None


def is_open_to_network() -> bool:
    return _port_on_network is not None


def to_share(origin: str, scope: Mapping[str, Any]) -> str:
    """Where a link should lead that is made for a page at `origin`."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    if scope.get(LOCAL) and _port_on_network:
        return next(iter(on_network(_port_on_network)), origin)
    return origin
