"""Follows docs/new-game.md as a newcomer would, with its very commands and edits."""

import os
import re
import subprocess
from subprocess import PIPE, STDOUT

from playwright.sync_api import expect

from tests.browser.support import (
    PHONE,
    Visitors,
    assert_sound,
    join_by_link,
    room_id,
    wait_for_event,
)
from tests.support.server import ROOT

# A file that the text names, or a block to run or apply.
STEP = re.compile(r"`(acorns/[\w/]+\.\w+)`|^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def follow(folder, venv, pip, play):
    """`play` is called where the page starts the server. It keeps its games in `folder`/data."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PYTEST"))}
    env |= {"PATH": f"{venv / 'bin'}{os.pathsep}{env['PATH']}", "TOADSTOOL_DATA_DIR": str(folder / "data")}

    def start(script):
        command = ["bash", "-ec", f'pip() {{ {pip} "$@"; }}\n{script}']
        return subprocess.Popen(command, cwd=folder, env=env, stdout=PIPE, stderr=STDOUT, text=True)

    transcript = ""
    for named, kind, block in STEP.findall((ROOT / "docs/new-game.md").read_text()):
        command, _, shown = block.removeprefix("$ ").partition("\n")
        if named:
            file = folder / named
        elif kind == "diff":
            apply(block, file)
        elif kind == "sh":
            with start(block) as process:
                transcript += process.stdout.read()
            assert process.returncode == 0, transcript
        elif command == "toadstool serve":
            play()
        elif command.startswith("toadstool dev"):
            with start(f"exec {command} --port 0") as process:
                greeting = process.stdout.readline()
                process.terminate()
            assert_prints(greeting, shown)
        else:
            with start(command) as process:
                assert_prints(process.stdout.read(), shown)
    return transcript


def assert_prints(output, shown):
    """The page shows some of the lines, and may cut one short with three dots."""
    for line in shown.splitlines():
        assert line.removesuffix("...") in output, output


def apply(diff, file):
    old, new = ("".join(line[1:] for line in diff.splitlines(True) if line[0] != other) for other in "+-")
    assert file.read_text().count(old) == 1, f"{file} should hold this once:\n{old}"
    file.write_text(file.read_text().replace(old, new))


def play_in(browser, server, folder):
    visitor = Visitors(browser, server)
    ann, bo = visitor("Ann"), visitor("<i>Bo</i>", width=PHONE, theme="dark")
    ann.goto("/")
    ann.get_by_role("button", name="Play Acorns").click()
    room = ann.request.get(f"/api/v1/rooms/{room_id(ann)}").json()
    join_by_link(bo, room)

    ann.get_by_role("button", name="Shoo a wasp").click()
    expect(bo.locator(".journal")).to_contain_text("Ann shooed a wasp away")
    expect(ann.get_by_role("heading", name="<i>Bo</i> is choosing")).to_be_visible()
    bo.get_by_role("button", name="Shoo a wasp").click()
    expect(bo.get_by_role("alert")).to_have_text("The last wasp will not leave.")
    assert_sound(bo)

    _play_out(server, room, [ann, bo])
    _watch_replays(ann, room, folder)
    bo.get_by_role("button", name="Play again").click()
    expect(bo.get_by_text("Pantry: 0 of 20")).to_be_visible()
    expect(bo.get_by_role("heading", name="Ann is choosing")).to_be_visible()
    assert visitor.close() == []


def _play_out(server, room, pages):
    """By keyboard, lifting one leaf a day. That cannot fill the pantry."""
    stranger = server.stranger()
    while (now := stranger.get(f"rooms/{room['id']}").json())["state"]["status"] == "playing":
        page = pages[now["state"]["picker"]]
        wait_for_event(page, now["seq"])
        move = "Go home with" if any(now["state"]["leaves"]) else "Lift leaf 5"
        page.get_by_role("button", name=move).press("Enter")
        expect(page.locator(".room")).not_to_have_attribute("data-seq", str(now["seq"]))


def _watch_replays(page, room, folder):
    """On the server, in the downloaded file and on the Verify page."""

    def ends_well():
        expect(page.get_by_role("heading", name="is choosing")).to_be_visible()
        expect(page.locator(".patch")).to_have_css("display", "grid")
        page.keyboard.press("End")
        expect(page.get_by_role("heading", name="Winter came first")).to_be_visible()
        expect(page.get_by_text("Every random draw matches")).to_be_visible()

    def download(label):
        with page.expect_download() as started:
            page.get_by_role("link", name=label).click()
        started.value.save_as(folder / started.value.suggested_filename)
        return folder / started.value.suggested_filename

    page.goto(f"/rooms/{room['id']}/replay")
    ends_well()
    log, replay = download("Download log"), download("Download HTML replay")
    page.goto("/verify")
    page.locator("input[type=file]").set_input_files(log)
    ends_well()
    page.goto(replay.as_uri())
    ends_well()
