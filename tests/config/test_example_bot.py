import subprocess
import sys

from tests.support.bot import ok
from tests.support.server import ROOT, eventually, patched
from tests.third_game.matches import INSTALL


def test_the_example_bot_joins_and_plays_its_days(server):
    ann = server.guest("Ann")
    room = ann.create("spilled", {"puzzle": {"critters": ["frog"] * 8}})
    link = f"{server.url}/rooms/{room['id']}#invite={room['invite']}"
    with (
        ann.socket(room) as socket,
        subprocess.Popen([sys.executable, ROOT / "examples/bot.py", link], stdout=subprocess.PIPE) as bot,
    ):
        try:
            while (state := socket.next("event")["state"])["status"] == "playing":
                if state["awaiting"]["seats"] == [0]:
                    critter, area = state["moves"][0]
                    socket.act({"type": "play", "turn": state["turn"], "critter": critter, "area": area})
            assert bot.communicate(timeout=30)[0] == b"The game is over: lost.\n"
        finally:
            bot.kill()

    assert [event["seat"] for event in ann.log(room)[2:]] == [0, 1, 0, 1, 0, 1, 0]


def test_it_plays_a_game_that_it_has_never_seen(start_server):
    server = start_server(command=patched(INSTALL))
    ann = server.guest("Ann")
    room = ann.create("highest")
    link = f"{server.url}/rooms/{room['id']}#invite={room['invite']}"
    with subprocess.Popen([sys.executable, ROOT / "examples/bot.py", link], stdout=subprocess.PIPE) as bot:
        try:
            for _ in ("begin", "play", "play", "play"):
                ann.play(room, eventually(lambda: ok(ann.get(f"rooms/{room['id']}/moves"))["results"])[0])
            assert bot.communicate(timeout=30)[0] == b"The game is over: finished.\n"
        finally:
            bot.kill()
