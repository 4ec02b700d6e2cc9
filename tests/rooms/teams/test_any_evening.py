"""Whatever several people do to a team from several devices, in whatever order, it stays one team.

It uses only routes that release 0.2 had, apart from leaving the bench, so it can be run against that too.
"""

import itertools
import uuid

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.support.bot import Bot, ok
from toadstool.kernel.seats import ABSENT_AFTER
from toadstool_games.rooms.system import clock

NAMES = "Ann", "Bob", "Cat", "Dan", "Eve"
anybody, any_index, maybe_twice = st.sampled_from(NAMES), st.integers(0, 5), st.integers(1, 2)


def browser(name):
    device = Bot()
    device.http.headers["X-CSRFToken"] = device.get(f"{device.url}/").cookies["csrftoken"]
    ok(device.post("session", {"name": name}))
    return device


def pick(items, index):
    return items[index % len(items)]


class Person:
    def __init__(self, name):
        self.name, self.devices, self.login = name, [browser(name)], None
        self.status = "outside"  # or "in", or "removed"
        self.invites = []  # every one that they have been given, or could read
        self.wins = set()
        self.shown_as = name  # in the team's games
        self.renames = itertools.count(1)

    @property
    def device(self):
        self.devices.append(self.devices.pop(0))
        return self.devices[-1]


class Evening(RuleBasedStateMachine):
    """Starts with three friends who have finished one game and begun another."""

    skipped = 0

    def __init__(self):
        super().__init__()
        self.people = {name: Person(name) for name in NAMES}
        ann = self.people["Ann"]
        first = ann.device.create("dip", {"goal": 1}, "unlisted")
        self.rooms, self.team, self.invite = [first["id"]], first["team"], first["invite"]
        self.winners = {}  # by room: the person in each seat when it was won
        ann.status, ann.invites = "in", [self.invite]
        for name in NAMES[1:]:
            self.people[name].invites.append(self.invite)
        for name in NAMES[1:3]:
            self.open_a_link(name, 0, 0, 1)
        self.finish("Ann")
        self.play_again("Ann", 0, 1)

    def read(self, room=None):
        return Bot().room(room or self.rooms[-1])

    def sitters(self, room):
        """The person in each seat that is taken. A name starts with its person's, whatever they add."""
        names = {player["seat"]: player["name"][:3] for player in room["players"]}
        return {seat: self.people[names[seat]] for seat in room["state"]["seats"]}

    def host(self):
        room = self.read()
        return self.sitters(room).get(room["state"]["host"])

    def act(self, person, room, action, times=1):
        id = uuid.uuid4().hex
        return [person.device.act(room, action, id) for _ in range(times)][0]  # noqa: RUF015 (all are sent)

    @rule(name=anybody, room=any_index, invite=any_index, times=maybe_twice)
    def open_a_link(self, name, room, invite, times):
        person = self.people[name]
        body = {"invite": pick(person.invites, invite), "bench": True}
        replies = [person.device.post(f"rooms/{pick(self.rooms, room)}/join", body) for _ in range(times)]
        welcome = person.status == "in" or body["invite"] == self.invite
        assert [reply.is_success for reply in replies] == [welcome] * times
        if welcome and person.status != "in":
            person.status, person.shown_as = "in", ok(person.device.get("session"))["player"]["name"]

    @rule(name=anybody)
    def be_sent_the_link(self, name):
        self.people[name].invites.append(self.invite)

    @rule(name=anybody, times=maybe_twice)
    def leave(self, name, times):
        person = self.people[name]
        if person.status == "in":
            if person in self.sitters(self.read()).values():
                ok(self.act(person, self.rooms[-1], {"type": "leave"}, times))
            else:
                assert person.device.post(f"teams/{self.team}/leave").is_success
            person.status = "outside"

    @rule(name=st.none() | anybody, room=any_index, which=st.integers(0, 2), times=maybe_twice)
    def remove(self, name, room, which, times):
        host, room = self.host(), self.read(pick(self.rooms, room))
        person, sitters = self.people[name] if name else host, list(self.sitters(room).items())
        if person and sitters:
            seat, removed = pick(sitters, which)
            if self.act(person, room, {"type": "remove", "seat": seat}, times).is_success:
                assert person is host, "Somebody other than the host removed a player."
                removed.status, self.invite = "removed", person.device.room(self.rooms[-1])["invite"]
                assert self.invite not in removed.invites

    @rule(name=anybody, room=any_index)
    def take_over_after_a_minute(self, name, room):
        person, room = self.people[name], pick(self.rooms, room)
        Evening.skipped += ABSENT_AFTER
        if self.act(person, room, {"type": "take_host"}).is_success:
            assert (person.status, room) == ("in", self.rooms[-1]), "A take-over of a game that is past."

    @rule(name=anybody)
    def finish(self, name):
        sitters = self.sitters(self.read())
        if self.act(self.people[name], self.rooms[-1], {"type": "dip"}).is_success:
            self.winners[self.rooms[-1]] = sitters
            for person in sitters.values():
                person.wins.add(self.rooms[-1])

    @rule(name=anybody, room=any_index, times=maybe_twice)
    def play_again(self, name, room, times):
        person, room, host = self.people[name], pick(self.rooms, room), self.host()
        replies = [person.device.post(f"rooms/{room}/rematch") for _ in range(times)]
        if person.status != "in" or (room == self.rooms[-1] and room not in self.winners):
            assert not any(reply.is_success for reply in replies)
            return
        (after,) = {ok(reply)["id"] for reply in replies}
        assert (after == self.rooms[-1]) == (self.rooms[-1] not in self.winners)
        if after != self.rooms[-1]:
            self.rooms.append(after)
            assert self.host() is (host or person)

    @rule(name=anybody, joins_first=st.booleans())
    def log_in_on_another_device(self, name, joins_first):
        person, device = self.people[name], browser(name)
        if person.login is None:
            person.login = {"username": uuid.uuid4().hex[:20], "password": "three toadstools"}
            ok(person.device.post("account", person.login))
        if joins_first and person.status == "in":
            ok(device.post(f"rooms/{self.rooms[0]}/join", {"invite": self.invite, "bench": True}))
        ok(device.post("session/login", person.login))
        person.devices.append(device)

    @rule(name=anybody)
    def change_name(self, name):
        person = self.people[name]
        new = f"{name} {next(person.renames)}"
        ok(person.device.post("session", {"name": new}))
        if person.status == "in":
            person.shown_as = new

    @rule(name=anybody, room=any_index)
    def try_every_power(self, name, room):
        person, path = self.people[name], f"rooms/{pick(self.rooms, room)}"
        device, is_in = person.device, person.status == "in"
        assert device.post(f"{path}/listed", {"listed": False}).is_success == (person is self.host())
        assert device.post(f"{path}/chat", {"text": "Hello"}).is_success == is_in
        assert device.get(f"{path}/chat").is_success == is_in
        assert device.post(f"{path}/follow").is_success == is_in
        assert ok(device.get(path)).get("invite") == (self.invite if is_in else None)

    @rule(name=anybody)
    def look_back(self, name):
        person = self.people[name]
        history = ok(person.device.get("me/rooms?brief=true&status=ended"))["results"]
        assert {each["id"] for each in history if each["status"] == "won"} == person.wins
        for room, sitters in self.winners.items():
            names = {player["seat"]: player["name"] for player in self.read(room)["players"]}
            assert [names[seat] for seat in sitters] == [each.shown_as for each in sitters.values()]

    @invariant()
    def each_member_is_seated_once_or_on_the_bench(self):
        members = [person for person in self.people.values() if person.status == "in"]
        room = members[0].device.room(self.rooms[-1]) if members else self.read()
        seated = [person.name for person in self.sitters(room).values()]
        benched = [each["name"][:3] for each in room.get("bench", [])]
        assert sorted(seated + benched) == [person.name for person in members]


@pytest.mark.slow
def test_any_evening_leaves_one_team(database, three_places, monkeypatch):
    real_now = clock.now
    monkeypatch.setattr(clock, "now", lambda: real_now() + Evening.skipped)
    run_state_machine_as_test(Evening, settings=settings(max_examples=20, stateful_step_count=25))
