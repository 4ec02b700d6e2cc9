"""Making and forging logs without a server. The hash is computed here from its definition alone."""

import hashlib
import json

import rfc8785

from toadstool.kernel import log
from toadstool.kernel import table as kernel
from toadstool.kernel.actions import Join, read_request
from toadstool_games.rooms import registry

SECRET = bytes(range(32))


class Game:
    """A room played through the kernel alone."""

    def __init__(self, version="dip/1", setup=None, secret=SECRET, rules=None):
        self.secret = secret
        rules = rules or registry.rulebooks()[version]
        self.table, first = kernel.create("room", rules, setup or {"goal": 1000}, secret=secret, at=1000)
        self.events = [first]

    def act(self, seat, action, at=None):
        joining = action["type"] == "join"
        made = kernel.decide_all(
            self.table,
            seat,
            Join() if joining else read_request(self.table.rules, action),
            action_id=None if joining else f"a{len(self.events)}",
            secret=self.secret,
            at=self.table.at + 1000 if at is None else at,
        )
        self.table = made[-1][0]
        self.events += [event for _, event in made]
        return made[0][1]

    def log(self):
        return [json.loads(log.to_line(event)) for event in self.events]


def hash_of(event):
    return hashlib.sha256(rfc8785.dumps({key: event[key] for key in event if key != "hash"})).hexdigest()


def rehash(events):
    """What a forger would do after an edit."""
    previous = None
    for event in events:
        event["prev"] = previous
        event["hash"] = previous = hash_of(event)
    return events


def to_file(events):
    return "".join(json.dumps(event, ensure_ascii=False) + "\n" for event in events).encode()


def as_recorded(now, recorded):
    """`now` without the fields that it has gained since."""
    if isinstance(now, dict) and isinstance(recorded, dict):
        return {key: as_recorded(now[key], recorded[key]) for key in now.keys() & recorded.keys()}
    if isinstance(now, list) and isinstance(recorded, list) and len(now) == len(recorded):
        return list(map(as_recorded, now, recorded))
    return now
