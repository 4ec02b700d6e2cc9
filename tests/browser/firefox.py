"""Drives a stock Firefox over WebDriver BiDi. Playwright needs its own build, or one newer than Debian's."""

import itertools
import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager, suppress

from websockets.sync.client import connect

from tests.browser.windows import DriverError, Window
from tests.support.server import eventually

PREFERENCES = {
    # None of Firefox's own traffic. It cannot even look a name up.
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.blockedURIs.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.blocklist.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # As people have it, whatever automation prefers.
    "network.websocket.delay-failed-reconnects": True,
    # For speed.
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}
REPORT_VIOLATIONS = """() => addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`))"""


@contextmanager
def launched(program, profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    # Without this, a release ignores services.settings.server.
    env = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
    log = profile / "output.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, env=env, stdout=output, stderr=output, start_new_session=True)
    try:
        address = eventually(lambda: re.search(r"BiDi listening on (ws://\S+)\n", log.read_text()), 120)[1]
        with connect(f"{address}/session", proxy=None, open_timeout=60, ping_interval=None) as socket:
            yield Firefox(socket)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Firefox:
    def __init__(self, socket):
        self._errors = []
        self.closed = set()  # windows, whose errors may still arrive during the next test
        self._socket = socket
        self._ids = itertools.count()
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.send("script.addPreloadScript", functionDeclaration=REPORT_VIOLATIONS)

    def take_errors(self):
        self.send("session.status")  # to read what has arrived since the last command
        entries, self._errors = self._errors, []
        return [each["text"] for each in entries if each["source"].get("context") not in self.closed]

    def window(self, url, width):
        return FirefoxWindow(self, url, width)

    def send(self, method, **params):
        asked = next(self._ids)
        self._socket.send(json.dumps({"id": asked, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(120))).get("id") != asked:
            if message.get("params", {}).get("level") == "error":
                self._errors.append(message["params"])
        if message["type"] == "error":
            raise DriverError(f"{method}: {message['message']}")
        return message["result"]


class FirefoxWindow(Window):
    def __init__(self, firefox, url, width):
        self._firefox, self._url = firefox, url
        self._person = firefox.send("browser.createUserContext")["userContext"]
        self._id = firefox.send("browsingContext.create", type="window", userContext=self._person)["context"]
        self._send("browsingContext.setViewport", viewport={"width": width, "height": 800})

    def goto(self, path):
        self._send("browsingContext.navigate", url=self._url + path, wait="complete")

    def _run(self, script):
        reply = self._firefox.send(
            "script.evaluate", expression=script, target={"context": self._id}, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return reply["result"]["value"]

    def close(self):
        self._firefox.closed.add(self._id)
        self._firefox.send("browser.removeUserContext", userContext=self._person)

    def _perform(self, device, actions):
        self._send("input.performActions", actions=[{"type": device, "id": device, "actions": actions}])

    def _send(self, method, **params):
        return self._firefox.send(method, context=self._id, **params)
