"""Several people come and go in two gatherings, in any order that Hypothesis can think of.

It uses only the HTTP API, and learns who is who from the replies, as a page does.
"""

import csv
import re
import uuid
from dataclasses import dataclass, field

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.support.bot import Bot, ok, refusal
from toadstool_games.rooms.system import clock

DEVICES = ("teacher", "tablet", "phone", "laptop")
devices = st.sampled_from(DEVICES)
gatherings = st.sampled_from(["first", "first", "first", "second"])
members = st.integers(0, 4)
names = st.sampled_from(["Ann", "Ben", "Cy"])
presses = st.sampled_from([1, 2])
DIP = {"type": "dip"}


def browser():
    bot = Bot()
    bot.http.headers["X-CSRFToken"] = bot.get(f"{bot.url}/").cookies["csrftoken"]
    return bot


@dataclass
class Known:
    """What the test has seen of one gathering."""

    path: str
    code: str
    views: dict = field(default_factory=dict)  # by device, for those that are let in
    member_of: dict = field(default_factory=dict)  # by device
    removed: set = field(default_factory=set)
    rooms: dict = field(default_factory=dict)  # by member, then by round
    onlookers: set = field(default_factory=set)  # pairs of a round and a member who has hosted in it
    names: dict = field(default_factory=dict)  # by member, once they have a result
    results: dict = field(default_factory=dict)  # by finished round, then by member

    @property
    def host(self):
        return next(device for device, view in self.views.items() if view["you"]["hosts"])

    @property
    def view(self):
        return self.views[self.host]


class Evening(RuleBasedStateMachine):
    def __init__(self, wait):
        super().__init__()
        self.wait = wait

    @initialize(class_mode=st.booleans(), has_begun=st.booleans())
    def open_the_doors(self, class_mode, has_begun):
        self.browsers = {device: browser() for device in DEVICES}
        self.login = {"username": uuid.uuid4().hex[:20], "password": "correct horse"}
        ok(Bot("Ada").post("account", self.login))
        self.known, self.logged_in = {}, set()
        for title in "first", "second":
            new = {"title": title, "class_mode": class_mode and title == "first"}
            made = ok(self.browsers["teacher"].post("gatherings", new))
            self.known[title] = Known(f"gatherings/{made['id']}", made["code"])
        if has_begun:
            self.join("tablet", "first", "Ann", 1)
            self.join("phone", "first", "Ben", 1)
            self.look()
            self.start_round("first", 2, 1)
            self.look()

    def post(self, device, gathering, route, body=None, presses=1):
        """Whether it was accepted. It may be refused, but never with a server error."""
        path = f"{self.known[gathering].path}/{route}"
        replies = [self.browsers[device].post(path, body) for _ in range(presses)]
        assert all(reply.status_code < 500 for reply in replies)
        return replies[0].is_success

    def as_host(self, gathering, route, body=None, presses=1):
        return self.post(self.known[gathering].host, gathering, route, body, presses)

    @rule(device=devices, gathering=gatherings, name=names, presses=presses)
    def join(self, device, gathering, name, presses):
        """On a device that somebody has used already, this is the next pupil typing their own name."""
        entry = {"code": self.known[gathering].code, "name": name}
        for _ in range(presses):
            assert self.browsers[device].post("gatherings/join", entry).status_code < 500

    @rule(device=devices, gathering=gatherings, name=names)
    def join_and_lose_the_reply(self, device, gathering, name):
        cookies = dict(self.browsers[device].http.cookies)
        self.join(device, gathering, name, 1)
        self.browsers[device].http.cookies = cookies
        self.join(device, gathering, name, 1)

    @rule(device=devices, gathering=gatherings, presses=presses)
    def leave(self, device, gathering, presses):
        self.post(device, gathering, "leave", presses=presses)

    @rule(gathering=gatherings, member=members, presses=presses)
    def remove(self, gathering, member, presses):
        if self.as_host(gathering, f"members/{member}/remove", presses=presses):
            self.known[gathering].removed.add(member)

    @rule(gathering=gatherings, presses=presses)
    def restore(self, gathering, presses):
        removed = self.known[gathering].removed
        if removed and self.as_host(gathering, f"members/{min(removed)}/restore", presses=presses):
            removed.remove(min(removed))

    @rule(gathering=gatherings, member=members)
    def admit(self, gathering, member):
        self.as_host(gathering, f"members/{member}/admit")

    @rule(gathering=gatherings, member=members, presses=presses)
    def hand_over(self, gathering, member, presses):
        self.as_host(gathering, f"members/{member}/host", presses=presses)

    @rule(gathering=gatherings, member=members, name=names)
    def host_renames(self, gathering, member, name):
        if self.as_host(gathering, f"members/{member}/name", {"name": name}):
            self.known[gathering].names.pop(member, None)

    @rule(device=devices, gathering=gatherings, name=names)
    def rename_in_the_gathering(self, device, gathering, name):
        known = self.known[gathering]
        if self.post(device, gathering, "name", {"name": name}):
            assert known.views[device]["you"]["plays"]
            assert known.view["status"] != "closed"
            known.names.pop(known.member_of[device], None)

    @rule(device=devices, name=names)
    def rename_on_the_site(self, device, name):
        ok(self.browsers[device].post("session", {"name": name}))

    @rule(device=devices)
    def log_in(self, device):
        """All who do are then one person, who is one member of each gathering."""
        ok(self.browsers[device].post("session/login", self.login))
        self.logged_in.add(device)
        for known in self.known.values():
            theirs = {known.member_of.pop(each) for each in self.logged_in if each in known.member_of}
            reply = self.browsers[device].get(known.path)
            if reply.is_success:
                member = reply.json()["you"]["member"]
                assert member in theirs, "Logging in gave somebody another person's row."
                known.member_of |= dict.fromkeys(self.logged_in, member)
            elif theirs:
                assert theirs & known.removed, "Logging in lost somebody their place."
                if len(theirs & known.removed) == 1:  # of two, the replies do not tell which is kept
                    known.member_of |= dict.fromkeys(self.logged_in, min(theirs & known.removed))

    @rule(gathering=gatherings, size=st.integers(1, 3), presses=presses)
    def start_round(self, gathering, size, presses):
        number = self.known[gathering].view["round"] + 1
        self.as_host(gathering, "rounds", {"game": "dip", "table_size": size, "round": number}, presses)

    @rule(device=devices, gathering=gatherings)
    def play_to_the_end(self, device, gathering):
        view = self.known[gathering].views.get(device)
        if view and view["you"]["plays"] and view["you"]["table_status"] == "playing":
            while self.browsers[device].play(view["room"], DIP)["state"]["status"] == "playing":
                pass

    @rule(gathering=gatherings, presses=presses)
    def end_round(self, gathering, presses):
        self.as_host(gathering, f"rounds/{self.known[gathering].view['round']}/end", presses=presses)

    @rule(gathering=gatherings)
    def close(self, gathering):
        if len(self.known[gathering].results) > 1:
            self.as_host(gathering, "close")

    def look(self):
        self.wait()
        for known in self.known.values():
            replies = {device: bot.get(known.path) for device, bot in self.browsers.items()}
            known.views = {device: reply.json() for device, reply in replies.items() if reply.is_success}
            for device, view in known.views.items():
                member = view["you"]["member"]
                assert known.member_of.setdefault(device, member) == member, "A row changed its owner."
                if view["room"]:
                    known.rooms.setdefault(member, {})[view["round"]] = view["room"]
                elif view["you"]["hosts"]:
                    known.onlookers.add((view["round"], member))

    @invariant()
    def all_is_well(self):
        self.look()
        for gathering, known in self.known.items():
            self.there_is_one_host(known)
            self.the_removed_have_no_power(gathering, known)
            self.nobody_is_seated_twice_or_stranded(known)
            self.finished_results_stand(known)

    def there_is_one_host(self, known):
        hosts = {view["you"]["member"] for view in known.views.values() if view["you"]["hosts"]}
        assert len(hosts) == 1, "The gathering has no host, or two."
        assert {each["member"] for each in known.view["members"] if each["hosts"]} == hosts

    def the_removed_have_no_power(self, gathering, known):
        assert not known.removed & {each["member"] for each in known.view["standings"]}
        for device, member in known.member_of.items():
            if member not in known.removed:
                assert device in known.views, "Somebody is shut out who was not removed."
                continue
            bot = self.browsers[device]
            assert device not in known.views, "A removed person can read the gathering."
            assert not bot.post("gatherings/join", {"code": known.code}).is_success
            for route in "take-host", f"members/{member}/restore":
                assert not self.post(device, gathering, route)
            for room in known.rooms.get(member, {}).values():
                assert refusal(bot.act(room, DIP))
                chat = bot.post(f"rooms/{room}/chat", {"reaction": "wow"})
                assert not chat.is_success, "A removed person can still speak at a table."

    def nobody_is_seated_twice_or_stranded(self, known):
        view = known.view
        seated = [member for table in view["tables"] for member in table["members"]]
        assert len(seated) == len(set(seated))
        players = {
            each["you"]["member"]: device for device, each in known.views.items() if each["you"]["plays"]
        }
        listed = {each["member"] for each in view["members"] if each["plays"]}
        assert listed == set(players), "There is a player whom no device can reach."
        for member, device in players.items() if view["status"] == "playing" else ():
            own = known.views[device]
            if own["room"]:
                assert self.browsers[device].room(own["room"])["seat"] is not None
            else:
                had_a_table = view["round"] in known.rooms.get(member, {})
                has_watched = (view["round"], member) in known.onlookers
                assert own["you"].get("waiting") or had_a_table or has_watched, "A player has no table."

    def finished_results_stand(self, known):
        finished = known.view["round"] - (known.view["status"] == "playing")
        if not finished:
            return
        text = self.browsers[known.host].get(f"{known.path}/results.csv").content.decode("utf-8-sig")
        _, *rows = csv.reader(text.splitlines())
        for number in range(1, finished + 1):
            points = {int(row[3]): row[3 + number] for row in rows if row[3 + number]}
            assert known.results.setdefault(number, points) == points, "A finished round's points changed."
        for row in (row for row in rows if any(row[4 : 4 + finished])):
            name = re.sub(r" \(\d+\)$", "", row[0])  # a namesake who joins later adds a number
            assert known.names.setdefault(int(row[3]), name) == name, "A finished result changed its name."


@pytest.fixture
def wait(monkeypatch):
    """Moves the server's clock on by the two seconds for which it may go on showing an old name."""
    real, waits = clock.now, []
    monkeypatch.setattr(clock, "now", lambda: real() + 2000 * len(waits))
    return lambda: waits.append(None)


@pytest.mark.slow
def test_any_evening(database, wait):
    # A failure prints its steps. Shrinking them takes minutes, so it is left out.
    quick = settings(max_examples=10, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Evening(wait), settings=quick)
