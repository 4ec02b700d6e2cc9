"""Works out who sent a request and which address they used, believing only the proxies that we trust.

With no setting, that is one proxy on this machine. docs/operations.md has the rules in words.
"""

from dataclasses import dataclass

from django.conf import settings
from django.http.request import split_domain_port

from toadstool_games.rooms.system import addresses, advice
from toadstool_games.rooms.system.asgi_types import Scope, header

NGINX_FORWARDED_FOR = "proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;"


@dataclass(frozen=True, slots=True)
class Visit:
    client: str
    host: str
    is_https: bool = False
    hops: int = 0  # how many entries of X-Forwarded-For were believed
    is_local: bool = False  # see addresses.LOCAL
    is_certified: bool = False  # the visitor has checked our proxy's certificate for `host`
    advice: str = ""  # what to do, if `client` seems to be a proxy


def read(scope: Scope) -> Visit:
    peer, host = scope["client"][0], header(scope, b"host").lower()
    chain = forwarded_for(scope)
    is_automatic = settings.PROXY_HOPS is None
    is_peer_here, is_host_here = addresses.is_loopback(peer), _is_loopback(host)
    # Browsers and scripts speak HTTP/1.1, but nginx speaks 1.0 to us until it is told otherwise.
    is_old_http = scope.get("http_version") == "1.0"
    trusted = int(is_peer_here) if is_automatic else settings.PROXY_HOPS
    if not trusted:
        hint = _untrusted_proxy(peer) if chain and is_automatic else ""
        return Visit(peer, host, is_local=is_peer_here and is_host_here and not chain, advice=hint)

    is_https = _from_end(header(scope, b"x-forwarded-proto"), trusted) == "https"
    if page := _own_https_page(scope):
        is_https, host = True, page
    elif is_https and is_host_here:
        host = _from_end(header(scope, b"x-forwarded-host"), trusted) or host

    # An nginx with nothing but `proxy_pass` writes no X-Forwarded-For, so this one is the visitor's own.
    is_bare_nginx = is_automatic and is_old_http and is_host_here
    hops = trusted if len(chain) >= trusted and not is_bare_nginx else 0
    is_proxied = is_https or is_old_http
    return Visit(
        client=_without_port(chain[-hops]) if hops else peer,
        host=host,
        is_https=is_https,
        hops=hops,
        is_local=is_peer_here and is_host_here and not (chain or is_proxied),
        is_certified=is_https and not _may_be_rebound(scope),
        advice=_SILENT_PROXY if is_automatic and is_proxied and not hops else "",
    )


def forwarded_for(scope: Scope) -> list[str]:
    return header(scope, b"x-forwarded-for").replace(",", " ").split()


_SILENT_PROXY = (
    "The proxy on this machine does not say who its visitors are, so they all share one address's limits. "
    f"In nginx, add: proxy_set_header Host $http_host; {NGINX_FORWARDED_FOR}"
)


def _untrusted_proxy(peer: str) -> str:
    """A public address is likelier to be a school's own proxy than ours."""
    address = addresses.parse(peer)
    if address is None or address.is_global:
        return ""
    return (
        f"Requests come through a proxy at {address}, so its visitors all share one address's limits. "
        "If it is yours, and the only way in, start the server with TOADSTOOL_PROXY_HOPS=1 set."
    )


def _own_https_page(scope: Scope) -> str:
    """The host of the https page that sent this request to its own site, whatever a proxy left out.
    No script can set Sec-Fetch-Site, so another site's page cannot pass for one."""
    if header(scope, b"sec-fetch-site") != "same-origin":
        return ""
    found = advice.ORIGIN.match(header(scope, b"origin") or header(scope, b"referer"))
    return found[0].removeprefix("https://") if found and found[0].startswith("https:") else ""


def _may_be_rebound(scope: Scope) -> bool:
    """A plain-http page whose domain now resolves to this machine can send any X-Forwarded header.
    But it cannot change its Origin, nor leave out of Host the port that it connects to."""
    origin = header(scope, b"origin")
    port = split_domain_port(header(scope, b"host"))[1] or "80"
    is_own_port = port == str(scope["server"][1]) and not _is_loopback(header(scope, b"host"))
    return is_own_port or not (origin or "https:").startswith("https:")


def _is_loopback(host: str) -> bool:
    return addresses.is_loopback(split_domain_port(host)[0])


def _from_end(values: str, hops: int) -> str:
    """Some proxies add their value to such a header, and some replace it."""
    return values.split(",")[-hops:][0].strip().lower()


def _without_port(hop: str) -> str:
    """Some gateways add the client's port, which is new for each connection, so no limit would hold."""
    address, _, port = hop.rpartition(":")
    return (address if port.isdecimal() and address and not addresses.parse(hop) else hop).strip("[]")
