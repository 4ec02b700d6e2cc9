"""Finds a cache or a proxy that would show visitors a page, or a script, from another release."""

import hashlib
import re
import secrets

from toadstool_config.doctor.findings import Finding, fine, problem
from toadstool_config.doctor.site import Reply, Site

MOST_ASSETS = 20

_NAMED = re.compile(r'(?:src|href)="(/static/[\w./-]+\.(?:js|css))"', re.ASCII)
_CONTENT_HASH = re.compile(r"\.([0-9a-f]{12})\.(?:js|css)$")
_PASS_ON = (
    "Let the proxy pass /static/ to Toadstool unchanged, run one release on every host, and purge any CDN."
)


def check(site: Site) -> Finding:
    page, uncached = site.request("/"), site.request(f"/?doctor={secrets.token_hex(8)}")
    paths = _assets_of(page)
    if page.status != 200 or not paths:
        return problem(
            f"The home page is not the app's. It has {page.summary()}", "Send every path to Toadstool."
        )
    is_kept = page.headers.get("Age", "0") != "0" or "no-cache" not in page.headers.get("Cache-Control", "")
    if is_kept or paths != _assets_of(uncached):
        return problem(
            "Something caches the pages, so visitors would get an old one after an upgrade.",
            "Make the CDN or proxy respect Toadstool's Cache-Control header, and purge it.",
        )
    for path in paths:
        if fault := _fault_in(path, site.request(path)):
            return problem(f"{path} {fault}.", _PASS_ON)
    return fine(f"The page is fresh, and so are its {len(paths)} scripts and stylesheets.")


def _assets_of(page: Reply) -> list[str]:
    return _NAMED.findall(page.body.decode(errors="replace"))[:MOST_ASSETS]


def _fault_in(path: str, reply: Reply) -> str:
    if reply.status != 200 or reply.headers.get_content_type() == "text/html":
        return f"is missing (status {reply.status}), so the page cannot start"
    named = _CONTENT_HASH.search(path)
    if named and not hashlib.sha256(reply.body).hexdigest().startswith(named[1]):
        return "is stale or altered: its content does not match the hash in its name"
    if "immutable" not in reply.headers.get("Cache-Control", ""):
        return "has lost its Cache-Control header, or is from another release"
    return ""
