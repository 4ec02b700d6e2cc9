"""The checks, in the order that they are shown. None of them stores anything on the site."""

import ssl
import time
from collections.abc import Callable, Iterator

import msgspec
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect
from websockets.typing import Origin

from toadstool_config.doctor import assets
from toadstool_config.doctor.findings import Finding, fine, note, problem
from toadstool_config.doctor.site import FAILURES, TIMEOUT_SECONDS, USER_AGENT, NotToadstool, Site
from toadstool_config.proxies import NGINX_FORWARDED_FOR
from toadstool_games.rooms.system import addresses

CLOCK_SECONDS = 30
MADE_UP_ADDRESS = "192.0.2.99"  # reserved for examples, and only ever sent as text

_NGINX_HOST = "proxy_set_header Host $http_host;"
_SEE_MANUAL = "docs/put-it-online.md has a configuration that works."


def examine(site: Site) -> Iterator[tuple[str, Finding]]:
    first = _reach(site)
    yield "Site", first
    if first.level == "ok":
        for title, check in _CHECKS.items():
            try:
                yield title, check(site)
            except (*FAILURES, NotToadstool) as error:
                yield title, problem(f"The site stopped answering ({error!r}).", "Look in the server's log.")


def _reach(site: Site) -> Finding:
    try:
        site.seen()
        ready = site.request("/readyz")
    except ssl.SSLCertVerificationError as error:
        return problem(
            f"Browsers would refuse the TLS certificate: {error.verify_message}",
            f"Give the proxy a current certificate for {site.name}, with its whole chain. "
            "To trust an authority of your own here, set SSL_CERT_FILE.",
        )
    except ssl.SSLError as error:
        return problem(
            f"The TLS handshake failed ({error.reason}).",
            f"Put a proxy with a certificate for {site.name} in front, or use an http:// address.",
        )
    except FAILURES as error:
        return problem(
            f"Cannot reach {site.origin}: {error}",
            "Check the name and the port, that the server and its proxy are running, and the firewall.",
        )
    except NotToadstool as error:
        if target := error.reply.headers.get("Location"):
            return problem(f"{site.origin} redirects to {target}", "Run doctor on the site's final address.")
        return problem(
            f"The answer has {error.reply.summary()}",
            "Do as it says. If it says nothing, check that the proxy leads to Toadstool 0.3 or later.",
        )
    if ready.status != 200:
        return problem(f"The server is not ready. It gives {ready.summary()}", "Look in the server's log.")
    return fine(f"Toadstool answers at {site.origin}.")


def _tls(site: Site) -> Finding:
    if not site.is_https:
        address = addresses.parse(site.name)
        is_nearby = address.is_private if address else site.name.endswith(("localhost", ".local"))
        report = note if is_nearby or "." not in site.name else problem
        return report(
            "This address is plain http, which will do only on a network that you trust.",
            f"For the internet, put Caddy or a tunnel in front. {_SEE_MANUAL}",
        )
    certificate = site.certificate()
    begins, ends = (ssl.cert_time_to_seconds(certificate[key]) for key in ("notBefore", "notAfter"))
    # Certificates are renewed when a third of their life is left, and some live for only hours.
    if ends - time.time() < min((ends - begins) / 6, 14 * 24 * 3600):
        return problem(
            f"The certificate expires on {certificate['notAfter']}.", "Renew it, and reload the proxy."
        )
    if "Strict-Transport-Security" not in site.request("/").headers:
        return problem(
            "The server is not told that visitors use https, so there is no HSTS or Secure cookie.",
            f"Start it with TOADSTOOL_PUBLIC_URL={site.origin} set.",
        )
    return fine(f"The certificate is good until {certificate['notAfter']}, and HSTS is sent.")


def _own_address(site: Site) -> Finding:
    seen = site.seen()
    if site.origin == (seen.public_url or seen.origin):
        return fine("The server knows its own address, so invites and sign-ins work.")
    if seen.public_url and seen.origin == site.origin:
        return note(f"Invites lead to {seen.public_url}.", "Run doctor on that address too.")
    return problem(
        f"The server thinks that it is {seen.public_url or seen.origin}, so sign-ins or invites may fail.",
        f"Start it with TOADSTOOL_PUBLIC_URL={site.origin} set. Or, if nginx is on its machine, add: "
        f"{_NGINX_HOST} proxy_set_header X-Forwarded-Proto $scheme;",
    )


def _client_address(site: Site) -> Finding:
    seen = site.seen()
    is_direct = seen.origin == site.origin and not site.is_https and not seen.proxies
    if is_direct and seen.is_local:
        return fine(f"The server sees you as {seen.client}, with no proxy between.")
    if seen.proxies and seen.proxies != seen.proxies_believed:
        return problem(
            f"The server sees you as {seen.client}, which is a proxy, so visitors share its rate limits.",
            f"Start it with TOADSTOOL_PROXY_HOPS={seen.proxies} set, and let only the proxy reach its port.",
        )
    remedy = f"Make the proxy add to X-Forwarded-For. In nginx: {_NGINX_HOST} {NGINX_FORWARDED_FOR}"
    if site.seen({"X-Forwarded-For": MADE_UP_ADDRESS}).client == MADE_UP_ADDRESS:
        return problem(
            "A visitor can claim any address, and so escape the rate limits.",
            f"{remedy} If there is no proxy, unset TOADSTOOL_PROXY_HOPS.",
        )
    if not (is_direct or seen.proxies):
        return problem(
            f"The server sees every visitor as {seen.client}, so they share its rate limits.", remedy
        )
    return fine(f"The server sees you as {seen.client}.")


def _sockets(site: Site) -> Finding:
    try:
        with connect(
            f"{site.origin.replace('http', 'ws', 1)}/ws/v1/lobby",
            origin=Origin(site.origin),
            user_agent_header=USER_AGENT,
            open_timeout=TIMEOUT_SECONDS,
            proxy=None,
        ) as socket:
            socket.recv(TIMEOUT_SECONDS)
    except (OSError, WebSocketException) as error:
        return problem(
            f"A WebSocket does not get through ({str(error) or 'it stays silent'}).",
            "Make the proxy pass on Host and Upgrade. In nginx: proxy_http_version 1.1; "
            f'proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade"; {_NGINX_HOST}',
        )
    return fine("A WebSocket opens, and carries frames.")


class _Poll(msgspec.Struct):
    cursor: str


def _fallback(site: Site) -> Finding:
    """Each first poll begins a feed of its own, so two with one cursor came from a cache."""
    cursors = set()
    for _ in range(2):
        reply = site.request("/poll/v1/lobby")
        try:
            cursors.add(msgspec.json.decode(reply.body, type=_Poll).cursor)
        except msgspec.DecodeError:
            return problem(
                f"Nobody could play where WebSockets are blocked. A poll has {reply.summary()}",
                "Make the proxy pass /poll/ to Toadstool.",
            )
    if len(cursors) == 1 or "no-store" not in reply.headers.get("Cache-Control", ""):
        return problem(
            "Something caches polls, so games would stand still where WebSockets are blocked.",
            "Make the CDN or proxy respect Toadstool's Cache-Control header under /poll/.",
        )
    return fine("Long polling works, for networks that block WebSockets.")


def _clock(site: Site) -> Finding:
    asked = time.time()
    theirs = site.seen().time
    ahead = theirs - min(max(theirs, asked), time.time())
    if abs(ahead) > CLOCK_SECONDS:
        return problem(
            f"The server is {abs(ahead):.0f} s {'ahead of' if ahead > 0 else 'behind'} this computer.",
            "Logs record its time for good. On whichever is wrong, turn on NTP: timedatectl set-ntp true",
        )
    return fine("The server's clock agrees with this computer's.")


_CHECKS: dict[str, Callable[[Site], Finding]] = {
    "TLS": _tls,
    "Own address": _own_address,
    "Client address": _client_address,
    "Sockets": _sockets,
    "Fallback": _fallback,
    "Clock": _clock,
    "Assets": assets.check,
}
