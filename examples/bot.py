"""Joins a game of Spilled Mushrooms and plays its turns: python examples/bot.py INVITE_LINK"""

import json
import random
import re
import sys
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import connect


def post(url: str, body: dict[str, str], headers: dict[str, str]) -> Any:
    request = Request(url, json.dumps(body).encode(), {"Content-Type": "application/json", **headers})
    with urlopen(request) as reply:
        return json.load(reply)


def choose(state: dict[str, Any]) -> dict[str, Any]:
    move = random.choice(state["moves"])  # a better idea goes here
    if move == "wait":
        return {"type": "wait", "turn": state["turn"]}
    return {"type": "play", "turn": state["turn"], "critter": move[0], "area": move[1]}


server, room, invite = re.split(r"/rooms/|#invite=", sys.argv[1])
token = post(f"{server}/api/v1/guests", {"name": "Bot"}, {})["token"]
credentials = {"Authorization": f"Bearer {token}"}
seat = post(f"{server}/api/v1/rooms/{room}/join", {"invite": invite}, credentials)["seat"]

with connect(f"ws{server[4:]}/ws/v1/rooms/{room}", additional_headers=credentials) as socket:
    for frame in map(json.loads, socket):
        if frame["type"] not in ("room", "event"):
            continue
        state = frame.get("room", frame)["state"]
        if state["status"] != "playing":
            print(f"We {state['status']}.")
            break
        if seat in state["awaiting"]["seats"]:
            # One id a turn, so the server takes only the first move that we send for it.
            socket.send(json.dumps({"type": "act", "id": f"turn-{state['turn']}", "action": choose(state)}))
