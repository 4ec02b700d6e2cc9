"""The listening socket that all workers share, and the addresses to tell people."""

import ipaddress
import socket

from toadstool_games.rooms.system import addresses

SEND_BUFFER_BYTES = 128 * 2**10
STALL_MILLISECONDS = 60_000
# Longer than load balancers keep an idle connection (60 to 600 s), or one may use it just as we close it.
IDLE_SECONDS = 620


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, backlog=4096, dualstack_ipv6=both)
    # Connections inherit these. Left alone, the kernel would hold megabytes for each one that stops
    # reading, and keep it for ever.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALL_MILLISECONDS)
    return listener


def urls(listener: socket.socket) -> list[str]:
    """Those that other devices can use come first."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        return [*addresses.on_network(port), f"http://127.0.0.1:{port}"]
    return [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"]
