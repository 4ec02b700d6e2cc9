"""The listening socket that all workers share, and the addresses to tell people."""

import ipaddress
import socket

import ifaddr

SEND_BUFFER_BYTES = 128 * 2**10
STALL_MILLISECONDS = 60_000


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=4096)
    # Connections inherit these. Left alone, the kernel would hold megabytes for each one that stops
    # reading, and keep it for ever.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALL_MILLISECONDS)
    return listener


def urls(listener: socket.socket) -> list[str]:
    """Network addresses come first: an invite link copies the address that its page was opened at."""
    host, port = listener.getsockname()[:2]
    hosts = [host]
    if ipaddress.ip_address(host).is_unspecified and listener.family == socket.AF_INET:
        own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
        hosts = sorted(own, key=lambda address: ipaddress.ip_address(address).is_loopback)
    return [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}" for host in hosts]
