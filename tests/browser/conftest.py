"""A real Chromium, and people who use it. A console error or a CSP violation fails the test."""

import os
import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.support import DESKTOP, LAN_HOST, PHONE, Visitors
from tests.support.server import ROOT, Server

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Each window would load the address bar's pop-ups, doubling the CPU time of a test. This list replaces
# Playwright's own, so it repeats the entries that these tests rely on.
UNWANTED_FEATURES = [
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "PreloadTopChromeWebUI",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
]
FLAGS = [
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
]

expect.set_options(timeout=15_000)


def find_browser(name, *programs):
    setting = f"TOADSTOOL_{name.upper()}"
    if chosen := os.environ.get(setting):
        return shutil.which(chosen) or pytest.fail(f"{setting} names no program: {chosen}")
    if found := next(filter(None, map(shutil.which, programs)), None):
        return found
    reason = f"These tests need {name}: put it on PATH, or set {setting} to its path."
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def find_chromium():
    return find_browser("Chromium", *BROWSERS)


# Playwright keeps an event loop running, which Django's ORM refuses, so it must not outlive a module.
@pytest.fixture(scope="module")
def browser():
    path = find_chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visitor(browser, server, start_server):
    """`visitor("Ann")` is a new person's page, with cookies of its own. See `Visitors.__call__`.

    It asks for `start_server` so that the pages close before a test's own servers do."""
    visitors = Visitors(browser, server)
    yield visitors
    errors = visitors.close()
    assert not errors, "The browser reported errors:\n" + "\n".join(errors)


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def width(request):
    """Runs a test at both widths: pass it to `visitor`."""
    return request.param


@pytest.fixture(scope="module")
def third_game_server(tmp_path_factory):
    """A server that also has Lucky Dip and Pockets, which are drawn on the plain board."""
    folder = tmp_path_factory.mktemp("third")
    settings = {"DJANGO_SETTINGS_MODULE": "tests.settings", "PYTHONPATH": str(ROOT), "TMPDIR": str(folder)}
    server = Server(folder, command=[sys.executable, "-m", "django"], **settings)
    try:
        yield server.start()
    finally:
        server.close()
