"""The WebSocket protocol, over real connections."""

import json

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.bot import ok
from tests.support.sockets import Socket

FORAGE = {"type": "forage"}


@pytest.fixture
def ann(server):
    return server.guest("Ann")


@pytest.fixture
def room(ann):
    return ann.create("festival")


def test_the_room_comes_first_then_each_event_in_order(server, ann, room):
    with ann.socket(room) as player, server.stranger().socket(room) as spectator:
        assert player.next() == {"type": "room", "room": ann.room(room)}
        assert "invite" not in spectator.next()["room"]
        ids = [player.send(FORAGE) for _ in range(20)]

        assert [player.next("ack") for _ in ids] == [
            {"type": "ack", "id": id, "seq": seq} for seq, id in enumerate(ids, start=1)
        ]
        assert [spectator.next("event")["event"] for _ in ids] == ann.log(room)[1:]
        assert spectator.act(FORAGE)["code"] == "no_seat"
        assert room["invite"] not in json.dumps(spectator.seen)


@pytest.mark.parametrize(("since", "first"), [(0, "event"), (-1, "event"), (2, "details"), (3, "room")])
def test_since_sends_what_was_missed_or_else_the_room(ann, room, since, first):
    ann.play(room, FORAGE), ann.play(room, FORAGE)
    with ann.socket(room, since) as socket:
        assert socket.next()["type"] == first
        socket.act(FORAGE)
        socket.next("event", event=ann.log(room)[3])
        seen = [frame["event"]["seq"] for frame in socket.seen if frame["type"] == "event"]
        assert seen == list(range(min(since, 2) + 1, 4))


def test_over_a_thousand_behind_gets_the_room(ann, room):
    with ann.socket(room) as player:
        last = [player.send(FORAGE) for _ in range(1001)][-1]
        player.next("ack", id=last)
    with ann.socket(room, 0) as far, ann.socket(room, 1) as near:
        assert far.next()["room"]["seq"] == 1001
        assert [near.next()["event"]["seq"] for _ in range(1000)] == list(range(2, 1002))


def test_sockets_that_open_during_play_miss_nothing(server, ann, room):
    with ann.socket(room) as player:
        spectators = []
        for index in range(12):
            for _ in range(10):
                player.send(FORAGE)
            spectators.append(server.stranger().socket(room, 0 if index % 2 else None))
        assert player.act(FORAGE)["seq"] == 121
    for spectator in spectators:
        with spectator:
            first = spectator.next("room", "event")
            start = first["room"]["seq"] if first["type"] == "room" else first["event"]["seq"]
            assert [spectator.next("event")["event"]["seq"] for _ in range(start, 121)] == [
                *range(start + 1, 122)
            ]


def test_two_tabs_of_one_player_both_work_and_share_ids(ann, room):
    with ann.socket(room) as one, ann.socket(room) as two:
        assert [one.act(FORAGE, "a")["seq"], two.act(FORAGE, "b")["seq"], two.act(FORAGE, "a")["seq"]] == [
            1,
            2,
            1,
        ]
        assert one.act({"type": "close"}, "b")["code"] == "id_reused"


def test_bad_frames_are_refused_and_the_socket_lives_on(ann, room):
    act = {"type": "act", "id": "x", "action": FORAGE}
    frames = ["{", "[]", "null", b"\xff", "[" * 9000, '{"type": "act", "id": "\\ud83c"}', "x" * 70_000]
    frames += [
        json.dumps(act | bad) for bad in ({"type": "x"}, {"id": 1}, {"id": ""}, {"action": 1}, {"action": {}})
    ]
    with ann.socket(room) as socket:
        for frame in frames:
            socket.connection.send(frame)
            refused = socket.next("refused")
            assert refused["code"]
            assert refused["detail"].endswith(".")
        assert socket.act(FORAGE)["seq"] == 1


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null"])
def test_a_foreign_origin_is_refused(server, ann, room, origin):
    with pytest.raises(InvalidStatus, match="403"):
        ann.socket(room, origin=origin)
    with ann.socket(room, origin=server.url) as socket:
        assert socket.next()["type"] == "room"


def test_what_cannot_be_watched_says_why_and_closes(server, ann, room):
    private = ann.create("festival", visibility="private")
    for path, token, code in [
        (f"rooms/{private['id']}", None, 4404),
        ("rooms/nowhere", None, 4404),
        ("other", None, 4404),
        (f"rooms/{room['id']}?since=soon", None, 4400),
        (f"rooms/{room['id']}", "stale", 4401),
    ]:
        with Socket(f"{server.url}/ws/v1/{path}", token) as socket:
            assert socket.close_code() == code
            assert [frame["type"] for frame in socket.seen] == ["refused"]


def test_presence_counts_players_and_spectators(server, ann, room):
    with ann.socket(room) as socket:
        with server.stranger().socket(room), server.guest().socket(room), ann.socket(room):
            socket.next("presence", here=[0], spectators=2)
        assert socket.next("presence", spectators=0)["here"] == [0]


def test_a_spectator_who_joins_gains_a_seat_and_the_chat(server, ann, room):
    bob = server.guest("Bob")
    ok(ann.post(f"rooms/{room['id']}/chat", {"text": "hello"}))
    with bob.socket(room) as socket, server.stranger().socket(room) as spectator:
        socket.next("details", seat=None)
        bob.join(room)
        assert socket.next("details", seat=1)["invite"] == room["invite"]
        assert socket.next("chat")["messages"][0]["text"] == "hello"
        assert socket.act(FORAGE)["type"] == "ack"
        ok(bob.post("session", {"name": "Robert"}))
        players = [{"seat": seat, "name": name, "bot": False} for seat, name in enumerate(["Ann", "Robert"])]
        spectator.next("details", players=players)
        assert "hello" not in json.dumps(spectator.seen)


@pytest.mark.parametrize("how", ["removed", "logged out"])
@pytest.mark.parametrize("visibility", ["public", "private"])
def test_an_open_socket_loses_its_rights_at_once(server, ann, how, visibility):
    room, bob = ann.create("festival", visibility=visibility), server.guest("Bob")
    bob.join(room)
    with bob.socket(room) as socket:
        socket.next("details", seat=1)
        if how == "removed":
            ann.play(room, {"type": "remove", "seat": 1})
        else:
            ok(bob.delete("session"))
        ann.play(room, FORAGE, id="afterwards")
        ok(ann.post(f"rooms/{room['id']}/chat", {"text": "afterwards"}))

        if visibility == "private":
            assert socket.close_code() == 4404
            assert "afterwards" not in json.dumps(socket.seen)
        else:
            assert socket.act(FORAGE)["code"] in ("no_seat", "not_signed_in")
            assert "invite" not in socket.next("details", seat=None)


def test_leaving_a_private_room_is_acknowledged_before_the_close(ann):
    for _ in range(10):
        with ann.socket(ann.create("festival", visibility="private")) as socket:
            assert socket.act({"type": "leave"})["type"] == "ack"
            assert socket.close_code() == 4404


def test_staff_watch_a_private_room_until_they_log_out(server, ann):
    room, admin = ann.create("festival", visibility="private"), server.stranger()
    username, password = server.create_admin()

    def post(path, **form):
        admin.get(f"{server.url}/admin/login/")
        form["csrfmiddlewaretoken"] = admin.http.cookies["csrftoken"]
        admin.post(server.url + path, data=form)

    post("/admin/login/", username=username, password=password)
    with admin.socket(room, headers={"Cookie": f"sessionid={admin.http.cookies['sessionid']}"}) as socket:
        assert socket.next()["room"]["seat"] is None
        post("/admin/logout/")
        assert socket.close_code() == 4404


def test_spectators_hear_of_the_next_room(server, ann, room):
    with server.stranger().socket(room) as spectator:
        spectator.next("details", next_room=None)
        ann.play(room, {"type": "close"})
        after = ok(ann.post(f"rooms/{room['id']}/rematch"))
        assert spectator.next("details")["next_room"] == after["id"]


def test_the_lobby_hears_of_changes(server, ann):
    with Socket(f"{server.url}/ws/v1/lobby") as lobby:
        lobby.next("heartbeat")
        ann.create("festival")
        assert lobby.next("lobby") == {"type": "lobby"}


@pytest.mark.parametrize(
    ("name", "code"),
    [('"\\ud83d"', "bad_text"), ("[" * 40 + "]" * 40, "too_deep"), (f'"{"x" * 70_000}"', "too_large")],
    ids=["half an emoji", "deep", "large"],
)
def test_a_refusal_names_its_action_even_if_the_frame_is_unusable(server, name, code):
    ann = server.guest()
    with ann.socket(ann.create("festival")) as socket:
        for given, echoed in [('"mine"', "mine"), ('"\\ud83d"', None)]:
            socket.connection.send(f'{{"type": "act", "action": {{"name": {name}}}, "id": {given}}}')
            assert socket.next("refused", id=echoed)["code"] == code


def test_a_frame_far_over_the_limit_is_refused_unread(ann, room):
    with ann.socket(room) as socket:
        socket.send({"type": "invite", "name": "x" * 500_000}, "mine")
        refused = socket.next("refused")
        assert (refused["code"], refused["id"]) == ("too_large", None)
