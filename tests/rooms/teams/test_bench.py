"""Those who do not fit at a team's table wait on its bench, and take their turns."""

import pytest

from tests.support.bot import Bot, ok, refusal
from tests.support.server import eventually
from toadstool_games.rooms.reading import membership

DIP = {"type": "dip"}
NAMES = "Ann", "Bob", "Cat", "Dan", "Eve"


class Evening:
    """Five people at a private game for three."""

    def __init__(self, guest):
        self.people = {name: guest(name) for name in NAMES}
        self.host = self.people["Ann"]
        self.room = self.host.create("dip", {"goal": 1}, "private")
        for name in NAMES[1:]:
            ok(self.come(self.people[name]))
        self.path = f"teams/{self.room['team']}"

    def come(self, bot, bench=True):
        return bot.post(f"rooms/{self.room['id']}/join", {"invite": self.room["invite"], "bench": bench})

    def now(self, reader="Ann"):
        """Who is seated, and who is on the bench."""
        members = ok(self.people[reader].get(self.path))["members"]
        return tuple(
            [each["name"] for each in members if (each["seat"] is None) == on] for on in (False, True)
        )

    def ask(self, asker, route, name, **body):
        member = next(each for each in ok(self.host.get(self.path))["members"] if each["name"] == name)
        return self.people[asker].post(f"{self.path}/members/{member['member']}/{route}", body)

    def play_again(self):
        self.host.play(self.room, DIP)
        self.room = ok(self.host.post(f"rooms/{self.room['id']}/rematch"))
        return self.now()[0]


@pytest.fixture
def evening(guest, three_places):
    return Evening(guest)


def test_the_bench_watches_and_chats_and_only_the_team_sees_it(evening, guest):
    dan, room = evening.people["Dan"], evening.room
    assert refusal(evening.come(guest(), bench=None)) == (409, "room_full")
    assert [each["name"] for each in evening.host.room(room)["bench"]] == ["Dan", "Eve"]
    assert (dan.room(room)["seat"], dan.room(room)["in_team"]) == (None, True)
    assert refusal(dan.act(room, DIP)) == (403, "no_seat")
    said = ok(dan.post(f"rooms/{room['id']}/chat", {"text": "Go on"}))
    assert ok(evening.host.get(f"rooms/{room['id']}/chat"))["results"] == [said]
    assert (said["name"], said["seat"]) == ("Dan", None)
    ok(evening.host.post(f"rooms/{room['id']}/reports", {"message": said["id"]}))

    public = evening.host.create("dip")
    for bot in list(evening.people.values())[1:]:
        ok(bot.post(f"rooms/{public['id']}/join", {"invite": public["invite"], "bench": True}))
    assert (len(dan.room(public)["bench"]), Bot().room(public)["bench"]) == (2, [])


def test_everybody_but_the_host_takes_equal_turns_on_the_bench(evening):
    tables = [evening.play_again() for _ in range(4)]
    assert tables == [["Ann", "Dan", "Eve"], ["Ann", "Bob", "Cat"]] * 2


def test_one_who_sat_out_lately_is_the_last_to_do_so_again(evening):
    assert evening.people["Eve"].post(f"{evening.path}/leave").is_success
    out = [({*NAMES[:4]} - {*evening.play_again()}).pop() for _ in range(6)]
    assert (sorted(out[:3]), out[3:]) == (["Bob", "Cat", "Dan"], out[:3])


def test_one_who_is_away_takes_no_place_from_those_who_are_there(evening, minute_passes):
    minute_passes()
    for name in ("Cat", "Eve"):
        ok(evening.people[name].post(f"rooms/{evening.room['id']}/follow"))
    assert evening.play_again() == ["Ann", "Cat", "Eve"]


def test_a_fifth_person_is_kept_and_plays_the_next_game_of_hands(guest):
    ann, *others = map(guest, NAMES)
    room = ann.create("spilled", {"mode": "hands", "seats": 4})
    for each in others:
        ok(each.post(f"rooms/{room['id']}/join", {"invite": room["invite"], "bench": True}))
    ann.play(room, {"type": "close"})
    after = ok(ann.post(f"rooms/{room['id']}/rematch"))
    assert [each["name"] for each in after["players"]] == ["Ann", "Bob", "Cat", "Eve"]
    assert [each["name"] for each in after["bench"]] == ["Dan"]


def test_the_host_swaps_people_and_others_can_only_move_themselves(evening):
    assert refusal(evening.ask("Dan", "seat", "Dan", seat=1)) == (409, "host_only")
    assert refusal(evening.ask("Dan", "seat", "Dan")) == (409, "room_full")
    assert refusal(evening.ask("Bob", "bench", "Cat")) == (409, "host_only")
    assert refusal(evening.ask("Bob", "remove", "Dan")) == (409, "host_only")
    for _ in range(2):
        ok(evening.ask("Ann", "seat", "Eve", seat=1))
    assert evening.now() == (["Ann", "Cat", "Eve"], ["Dan", "Bob"])

    ok(evening.ask("Cat", "bench", "Cat"))
    ok(evening.ask("Bob", "seat", "Bob"))
    assert evening.now() == (["Ann", "Bob", "Eve"], ["Dan", "Cat"])
    assert ok(evening.host.get(f"rooms/{evening.room['id']}/audit"))["sound"]


def test_removing_somebody_from_the_bench_closes_their_ways_in(evening):
    dan = evening.people["Dan"]
    ok(evening.ask("Ann", "remove", "Dan"))
    assert refusal(dan.get(f"rooms/{evening.room['id']}")) == (404, "no_room")
    assert refusal(evening.come(dan)) == (403, "bad_invite")
    assert evening.now() == (["Ann", "Bob", "Cat"], ["Eve"])


def test_the_bench_is_not_stranded_when_the_table_has_gone_home(evening, minute_passes):
    minute_passes()
    ok(evening.ask("Eve", "seat", "Eve", seat=2))
    evening.people["Eve"].play(evening.room, {"type": "take_host"})
    page = ok(evening.people["Eve"].get(evening.path))
    assert page["host"] == page["me"]


def test_whoever_is_left_on_the_bench_hosts_the_next_game(evening):
    evening.host.play(evening.room, DIP)
    for name in NAMES[:3]:
        evening.people[name].play(evening.room, {"type": "leave"})
    after = ok(evening.people["Eve"].post(f"rooms/{evening.room['id']}/rematch"))
    assert [each["name"] for each in after["players"]] == ["Eve", "Dan"]


def test_the_host_hands_a_seat_with_its_hand_to_its_owners_other_browser(guest):
    ann, in_app, real = guest("Ann"), guest("Bo"), guest("Bo")
    room = ann.create("spilled", {"mode": "hands"})
    in_app.join(room)
    before, team = in_app.state(room), f"teams/{room['team']}"
    ok(real.post(f"rooms/{room['id']}/join", {"invite": room["invite"], "bench": True}))
    assert refusal(real.post(f"{team}/claim", {"seat": 5})) == (409, "bad_seat")
    member = ok(real.post(f"{team}/claim", {"seat": 1}))["me"]
    assert ann.room(room)["bench"] == [{"member": member, "name": "Bo (2)", "claims": 1}]

    assert refusal(real.post(f"{team}/members/{member}/seat", {"seat": 1})) == (409, "host_only")
    ok(ann.post(f"{team}/members/{member}/seat", {"seat": 1}))
    assert real.state(room)["hands"][1]["critters"] == before["hands"][1]["critters"] != [None] * 4
    assert (ann.room(room)["bench"], in_app.room(room)["in_team"]) == ([], False)


def test_a_team_has_a_limit(evening, guest, monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 5)
    assert refusal(evening.come(guest())) == (409, "team_full")


def test_the_benchs_socket_is_counted_hears_the_chat_and_ends_with_a_removal(server):
    ann, bob, dan = (server.guest(name) for name in ("Ann", "Bob", "Dan"))
    room = ann.create("festival", {"preset": "feast", "seats": 2}, "private")
    bob.join(room)
    ok(dan.post(f"rooms/{room['id']}/join", {"invite": room["invite"], "bench": True}))
    member = dan.room(room)["member"]
    with ann.socket(room) as hosts, dan.socket(room) as benched:
        assert hosts.next("presence", bench=[member])["spectators"] == 0
        ok(ann.post(f"rooms/{room['id']}/chat", {"reaction": "wow"}))
        eventually(lambda: benched.next("chat")["messages"])
        ok(ann.post(f"teams/{room['team']}/members/{member}/remove"))
        hosts.next("details", bench=[])
        assert benched.close_code() == 4404
