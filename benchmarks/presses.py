"""From a tap to the frame that shows it, on a phone whose round trip takes 400 ms.

A relay in front of the server delays every byte by half the round trip. Both times start at the tap's click
event, and end when the browser has drawn a frame: the first with the control marked, and the first with the
server's answer, which is when a tap would show if nothing were marked.
"""

import argparse
import asyncio
import shutil
import statistics
import tempfile
import threading
from contextlib import closing, suppress
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

from tests.browser.feast_page import SHOWN_ROUND
from tests.browser.support import host_room, post
from tests.support.server import Server

AREA = ".sp-area-button[aria-disabled=false]"
PLAY_A_CARD = [".sp-board[data-mine] .sp-hand button", AREA, ".sp-prompt .primary"]
# For each: the game, its options, and the controls to tap. The last one sends a move, and is timed.
GAMES: dict[str, tuple[str, dict[str, Any], list[str]]] = {
    "puzzle": ("spilled", {"authored": "classic"}, [".sp-hand button", AREA, ".sp-prompt .primary"]),
    "hands": ("spilled", {"mode": "hands", "seats": 2}, PLAY_A_CARD),
    "sandbox": ("festival", {}, ["button[data-spot]"]),
    "feast": ("festival", {"preset": "feast", "seats": 2}, ["button[data-anchor=spot-0]"]),
}
# A message that is posted in an animation frame arrives once that frame has been drawn.
TIME_NEXT_TAP = """
() => void (window.times = new Promise((done) => addEventListener("click", async (click) => {
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => {
    const marked = document.querySelector("[data-pending]") !== null, channel = new MessageChannel();
    channel.port1.onmessage = () => resolve({ marked, after: performance.now() - click.timeStamp });
    channel.port2.postMessage(null);
  }));
  let shown, answered;
  do shown = await drawn(); while (!shown.marked);
  do answered = await drawn(); while (answered.marked);
  done([shown.after, answered.after]);
}, { capture: true, once: true })))"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--round-trip", type=int, default=400, help="in milliseconds")
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as data,
        closing(Server(data)) as server,
        sync_playwright() as playwright,
    ):
        server.start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        site = start_relay(server.url, options.round_trip / 2000)
        print("         shown: median, worst    answered: median")
        for name in options.games:
            shown, answered = zip(*tap(browser, server, site, name, options.runs), strict=True)
            middle, late = statistics.median(shown), statistics.median(answered)
            print(f"{name:8} {middle:10.0f} ms {max(shown):3.0f} ms {late:16.0f} ms", flush=True)


def tap(browser: Browser, server: Server, site: str, name: str, runs: int) -> list[list[float]]:
    """Each run is the first move in a new room."""
    game, settings, controls = GAMES[name]
    friend, times = server.guest("Bo"), []
    phone: dict[str, Any] = {"viewport": {"width": 375, "height": 720}, "has_touch": True}
    with browser.new_context(base_url=site, **phone) as context:
        page = context.new_page()
        page.add_init_script(SHOWN_ROUND)
        post(page, "session", {"name": "Ann"})
        for _ in range(runs):
            room = host_room(page, game, settings)
            if "seats" in settings:
                friend.join(room)
            for control in controls:
                page.locator(control).first.wait_for()
                page.wait_for_timeout(400)  # as a person would, and so that it is no double tap
                if control == controls[-1]:
                    page.evaluate(TIME_NEXT_TAP)
                page.locator(control).first.tap()
            times.append(page.evaluate("window.times"))
    return times


def start_relay(url: str, delay: float) -> str:
    """The address of a relay to `url` that holds everything for `delay` seconds each way."""
    loop, target = asyncio.new_event_loop(), urlsplit(url)

    async def forward(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while data := await reader.read(65_536):
                loop.call_later(delay, writer.write, data)
        loop.call_later(delay, writer.close)

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection(target.hostname, target.port)
        await asyncio.gather(forward(reader, to_server), forward(from_server, writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    relay = asyncio.run_coroutine_threadsafe(asyncio.start_server(connect, "127.0.0.1", 0), loop).result()
    return f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}"


if __name__ == "__main__":
    main()
