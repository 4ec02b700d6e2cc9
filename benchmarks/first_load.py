"""From an invite link to a playable board, on a slow phone with an empty cache.

Chromium is held to 400 kbit/s, a round trip of 400 ms and a quarter of its speed. The visitor gives their
name as soon as they are asked. Requests and bytes are counted until the page has nothing more to fetch.
"""

import argparse
import shutil
import statistics
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser, sync_playwright

from tests.support.server import ROOT, Server

NETWORK = {"offline": False, "latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
QUIET_MS = 2_000
# For each: the game, its options, and a control that is there only once its board can be played.
GAMES: dict[str, tuple[str, dict[str, Any], str]] = {
    "puzzle": ("spilled", {"seed": "first load", "mode": "free"}, ".sp-area-button"),
    "hands": ("spilled", {"mode": "hands", "seats": 2}, ".sp-hand button"),
    "sandbox": ("festival", {}, "button[data-spot]"),
    "feast": ("festival", {"preset": "feast", "seats": 2}, "button[data-anchor=spot-0]"),
}
# It runs in the page, so that no time is lost in talking to the browser.
VISIT = """(control) => new Promise((done, fail) => {
  addEventListener("error", ({ error }) => fail(error));
  setTimeout(() => fail(new Error(`No board. The page says: ${document.body.innerText}`)), 20_000);
  const watcher = new MutationObserver(() => {
    const name = document.querySelector("dialog[open] input[name=name]");
    if (name && !name.value) {
      name.value = "Bo";
      name.form.requestSubmit();
    }
    if (document.querySelector(`.room[data-seated=true][data-link=live] ${control}`)) {
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    }
  });
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
})"""


class Request(NamedTuple):
    url: str
    start: float  # in seconds
    end: float
    size: int  # with its headers, as sent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="*", type=Path, default=[ROOT], help="each after `make setup`")
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--slowdown", type=float, default=4, help="of the CPU; 1 leaves only the network")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--visibility", default="private", choices=["private", "unlisted", "public"])
    parser.add_argument(
        "--gzip", action="store_true", help="as over plain http, where browsers take no Brotli"
    )
    parser.add_argument("--list", action="store_true", help="show each request")
    options = parser.parse_args()
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--host-resolver-rules=MAP toadstool.test 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for checkout in options.checkouts:
            measure(browser, checkout.resolve(), options)


def measure(browser: Browser, checkout: Path, options: argparse.Namespace) -> None:
    print(checkout)
    command = [str(checkout / ".venv/bin/python"), str(checkout / "manage.py")]
    with (
        tempfile.TemporaryDirectory() as data,
        closing(Server(data, command=command)) as server,
    ):
        host = server.start().guest("Ann")
        site = server.url.replace("127.0.0.1", "toadstool.test") if options.gzip else server.url
        for name in options.games:
            game, settings, control = GAMES[name]
            rooms = [host.create(game, settings, options.visibility) for _ in range(options.runs)]
            runs = [
                visit(
                    browser, f"{site}/rooms/{room['id']}#invite={room['invite']}", control, options.slowdown
                )
                for room in rooms
            ]
            requests = max((requests for _, requests in runs), key=len)
            seconds, size = statistics.median(time for time, _ in runs), sum(each.size for each in requests)
            print(f"  {name:8} {seconds:5.1f} s {len(requests):4} requests {size / 1000:5.0f} KB", flush=True)
            for each in requests if options.list else []:
                print(
                    f"    {each.start:5.2f} {each.end:5.2f} {each.size:7,} {each.url.removeprefix(site)[:80]}"
                )


def visit(browser: Browser, link: str, control: str, slowdown: float) -> tuple[float, list[Request]]:
    cached = set()

    def note_if_cached(event: Any) -> None:
        if event["response"].get("fromDiskCache"):
            cached.add(event["requestId"])

    with browser.new_context(viewport={"width": 375, "height": 720}, has_touch=True) as context:
        page = context.new_page()
        page.add_init_script(f"window.playable = ({VISIT})({control!r})")
        sent: dict[str, Any] = {}
        received: dict[str, Any] = {}
        tools = context.new_cdp_session(page)
        tools.on("Network.requestWillBeSent", lambda event: sent.update({event["requestId"]: event}))
        for ending in ("Network.loadingFinished", "Network.loadingFailed"):
            tools.on(ending, lambda event: received.update({event["requestId"]: event}))
        tools.on("Network.responseReceived", note_if_cached)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.goto(link, wait_until="commit")
        milliseconds = page.evaluate("window.playable")
        seen = 0
        while seen != len(sent) or sent.keys() - received.keys():
            seen = len(sent)
            page.wait_for_timeout(QUIET_MS)
    began = min(event["timestamp"] for event in sent.values())
    requests = [
        Request(url, event["timestamp"] - began, end["timestamp"] - began, end.get("encodedDataLength", 0))
        for id, event in sent.items()
        if (url := event["request"]["url"]).startswith("http") and (end := received[id]) and id not in cached
    ]
    return milliseconds / 1000, requests


if __name__ == "__main__":
    main()
