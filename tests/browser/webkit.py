"""Drives WebKitGTK over WebDriver. It is Safari's engine, but it is not iOS."""

import os
import re
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.browser.windows import DriverError, Window
from tests.support.server import eventually
from tests.support.services import free_port

# There is no graphics card, sound card or desktop, and looking for them is slow.
HEADLESS = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
    "NO_AT_BRIDGE": "1",
    "GSETTINGS_BACKEND": "memory",
}
# This driver cannot read the console, or run a script before the page's own. boot.ts notes earlier errors.
WATCH_ERRORS = """(() => {
  window.errors = document.querySelector(".troubled") ? ["An error while the page was loading"] : [];
  addEventListener("error", ({ message, target }) => errors.push(message ?? target.outerHTML), true);
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(`CSP: ${event.violatedDirective}`));
})()"""


@contextmanager
def _running(command, log, env=None):
    with log.open("w") as output:
        process = subprocess.Popen(command, env=env, stdout=output, stderr=output, start_new_session=True)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def launched(driver, xvfb, folder):
    log = folder / "display.log"
    with _running([xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"], log):
        display = eventually(lambda: re.search(r"^(\d+)\n", log.read_text(), re.MULTILINE), 60)[1]
        (settings := folder / "gtk-3.0").mkdir()
        (settings / "settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")  # reduced motion
        env = {"DISPLAY": f":{display}", "XDG_CONFIG_HOME": str(folder), "XDG_CACHE_HOME": str(folder)}
        yield WebKit(driver, folder, os.environ | HEADLESS | env)


class WebKit:
    def __init__(self, driver, folder, env):
        self.driver, self.folder, self.env = driver, folder, env
        self.windows = []
        self.errors = []

    def window(self, url, width):
        self.windows.append(WebKitWindow(self, url, width))
        return self.windows[-1]

    def take_errors(self):
        for window in self.windows:
            window.collect_errors()
        errors, self.errors = self.errors, []
        return errors


class WebKitWindow(Window):
    """A driver holds only one session, so each window has its own."""

    def __init__(self, webkit, url, width):
        self._webkit, self._url, port = webkit, url, free_port()
        command = [webkit.driver, f"--port={port}", "--host=127.0.0.1"]
        with ExitStack() as stack:
            stack.enter_context(_running(command, webkit.folder / f"{port}.log", webkit.env))
            self._http = stack.enter_context(httpx.Client(timeout=120, trust_env=False))
            self._session = eventually(lambda: self._start(f"http://127.0.0.1:{port}/session"), 60)
            self._send("window/rect", width=width, height=900)
            self._running = stack.pop_all()

    def goto(self, path):
        self.collect_errors()
        self._send("url", url=self._url + path)
        self.evaluate(WATCH_ERRORS)

    def collect_errors(self):
        self._webkit.errors += self.evaluate("window.errors?.splice(0)") or []

    def close(self):
        self._webkit.windows.remove(self)
        self._running.close()

    def _start(self, sessions):
        with suppress(httpx.ConnectError):  # it is not listening yet
            return f"{sessions}/{_value(self._http.post(sessions, json={'capabilities': {}}))['sessionId']}"

    def _run(self, script):
        return self._send("execute/sync", script=f"return {script}", args=[])

    def _perform(self, device, actions):
        self._send("actions", actions=[{"type": device, "id": device, "actions": actions}])

    def _send(self, command, **body):
        return _value(self._http.post(f"{self._session}/{command}", json=body))


def _value(reply):
    if reply.is_error:
        raise DriverError(f"{reply.url.path}: {reply.text}")
    return reply.json()["value"]
