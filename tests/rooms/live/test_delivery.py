"""Delivery may fail, and the log mends it."""

import asyncio
import json
import random
import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from websockets.frames import Frame, Opcode

from tests.support import reels
from tests.support.bot import ok
from tests.support.server import eventually, patched
from tests.support.sockets import connect_without_reading
from toadstool_games.rooms.live.heartbeats import Heartbeats
from toadstool_games.rooms.live.hub import Hub
from toadstool_games.rooms.live.outbox import Outbox
from toadstool_games.rooms.pubsub.notices import Delivery
from toadstool_games.rooms.system import tasks
from toadstool_games.rooms.writing.writer import MAX_BATCH

FORAGE = {"type": "forage"}


def any_action(chance, game, state):
    if game == "spilled":
        play = {"type": "play", "critter": chance.randrange(2), "area": chance.randrange(3)}
        others = [
            {"type": "wait"},
            {"type": "rewind", "day": chance.randint(1, 4)},
            play | {"type": "suggest"},
        ]
        return chance.choice([play] * 6 + others) | {"turn": state["turn"]}
    guest = chance.choice(state["guests"])["id"]
    return chance.choice(
        [FORAGE, {"type": "feed", "guest": guest}, {"type": "invite", "name": "Zoë\u2028🍄"}]
    )


@pytest.mark.parametrize(
    ("game", "options"),
    [
        *(("spilled", {"mode": mode, "seed": mode, "difficulty": "easy"}) for mode in ("turns", "vote")),
        *(("festival", {"preset": preset}) for preset in ("classic", "grand")),
    ],
)
def test_live_equals_reconnected_equals_replayed(server, game, options):
    chance = random.Random(1)
    ann, bob = server.guest(), server.guest()
    room = ann.create(game, options)
    with server.stranger().socket(room) as watching:
        live = [watching.next("room")["room"]["state"]]
        bob.join(room)
        live.append(watching.next("event")["state"])
        for _ in range(60):
            reply = chance.choice([ann, bob]).act(room, any_action(chance, game, live[-1]))
            if reply.is_success:
                live.append(watching.next("event")["state"])
                assert reply.json()["state"] == live[-1]
    assert len(live) > 10

    with server.stranger().socket(room, since=-1) as reconnected:
        assert [reconnected.next("event")["state"] for _ in live] == live
    assert [ann.room(room, at=seq)["state"] for seq in range(len(live))] == live
    reel = [
        json.loads(line) for line in ann.get(f"rooms/{room['id']}/reel?after=1").content.split(b"\n")[:-1]
    ]
    assert list(reels.states(reel, live[1])) == live[2:]
    assert list(reels.states(ok(ann.post("audits", content=ann.export(room)))["reel"])) == live


def test_lost_messages_are_filled_from_the_log_even_the_last(start_server):
    # Two servers with one database and no Redis: everything that one announces is lost to the other.
    near = start_server(REDIS_URL="")
    far = start_server(beside=near, REDIS_URL="")
    ann = near.guest("Ann")
    afar = far.stranger()
    afar.http.headers["Authorization"] = f"Bearer {ann.token}"
    room = ann.create("festival")

    with ann.socket(room) as watching:
        watching.next("room")
        for bot in (afar, afar, ann, afar):
            bot.play(room, FORAGE)
        ok(afar.post(f"rooms/{room['id']}/chat", {"text": "from afar"}))

        assert [watching.next("event")["event"] for _ in range(4)] == ann.log(room)[1:]
        eventually(lambda: watching.next("chat")["messages"])


def test_a_kill_loses_nothing_and_a_resend_after_it_applies_once(start_server):
    server = start_server()
    ann = server.guest()
    room = ann.create("festival")
    first = ann.play(room, FORAGE, id="sent-twice")
    before = ann.export(room)
    server.kill()
    server.start()

    assert ann.play(room, FORAGE, id="sent-twice") == first
    assert ann.export(room) == before


@pytest.mark.parametrize("asgi_server", ["daphne", "uvicorn"])
def test_a_spectator_that_stops_reading_is_dropped_and_slows_nobody(start_server, asgi_server):
    server = start_server("--server", asgi_server, TOADSTOOL_METRICS_TOKEN="t")
    ann = server.guest()
    room = ann.create("festival")

    def metric(name):
        text = ann.get(f"{server.url}/metrics", headers={"Authorization": "Bearer t"}).text
        return float(text.split(f"\n{name} ")[1].split()[0])

    with ann.socket(room) as player, socket.socket() as deaf:
        for _ in range(90):
            player.act({"type": "invite", "name": "x" * 40})
        connect_without_reading(deaf, server, f"rooms/{room['id']}")
        player.next("presence", spectators=1)
        frame_size = len(json.dumps(ann.state(room), separators=(",", ":")))
        sent = 0
        while not metric("toadstool_slow_sockets_total"):
            assert sent < 2 * 2**20
            assert [player.act(FORAGE)["type"] for _ in range(5)] == ["ack"] * 5
            sent += 5 * frame_size

        assert sent > 0.9 * 2**20
        assert metric("toadstool_sockets") == 1
    assert "Traceback" not in server.output


@pytest.mark.parametrize("asgi_server", ["daphne", "uvicorn"])
@pytest.mark.parametrize(
    ("stalled_by", "opcode", "size"),
    [("its catch-up", Opcode.TEXT, 60_000), ("nothing", Opcode.PING, 125)],
    ids=["frames", "pings"],
)
def test_a_client_that_sends_without_reading_cannot_fill_the_server(
    start_server, asgi_server, stalled_by, opcode, size
):
    server = start_server("--server", asgi_server)
    ann = server.guest()
    room = ann.create("festival")
    if stalled_by == "its catch-up":
        with ann.socket(room) as player:
            for action in [{"type": "invite", "name": "x" * 40}] * 90 + [FORAGE] * 100:
                player.act(action)
    burst = Frame(opcode, b" " * size).serialize(mask=True) * (2**20 // size)

    with socket.socket() as deaf:
        connect_without_reading(deaf, server, f"rooms/{room['id']}?since=-1")
        assert deaf.recv(12) == b"HTTP/1.1 101"
        deaf.settimeout(3)

        def flood():
            for _ in range(64):  # MiB: more than the kernel's own buffers hold
                deaf.sendall(burst)

        with pytest.raises((TimeoutError, ConnectionError)):
            flood()
    assert ann.play(room, FORAGE)


# Daphne itself would report a consumer's failure up to a second later.
REPORT_EACH_END = """
    import traceback
    from toadstool_games.rooms.sockets.socket import Socket

    async def reported(*arguments, run=Socket.__call__):
        try:
            await run(*arguments)
        except Exception:
            traceback.print_exc()
        finally:
            print("A socket ended.", flush=True)

    Socket.__call__ = reported
"""


@pytest.mark.parametrize("asgi_server", ["daphne", "uvicorn"])
def test_a_client_that_leaves_during_its_catch_up_is_no_error(start_server, asgi_server):
    server = start_server("--server", asgi_server, command=patched(REPORT_EACH_END))
    ann = server.guest()
    room = ann.create("festival")
    with ann.socket(room) as player:
        for _ in range(60):
            player.act(FORAGE)
    for attempt in range(60):
        with socket.socket() as hasty:
            connect_without_reading(hasty, server, f"rooms/{room['id']}?since=-1")
            assert hasty.recv(12) == b"HTTP/1.1 101"
            heard = b""
            while heard.count(b'"type":"event"') < attempt // 2:  # to leave at each stage of the catch-up
                heard += hasty.recv(512) or pytest.fail("The server hung up first.")
            hasty.sendall(Frame(Opcode.CLOSE, b"").serialize(mask=True))
            while attempt % 2 and hasty.recv(2**16):  # every other one waits for the server's goodbye
                pass
    eventually(lambda: server.output.count("A socket ended.") == 61)
    assert "Traceback" not in server.output


def test_a_burst_larger_than_an_outbox_reaches_a_socket_that_is_reading():
    sent, overflows = [], []

    async def send(message):
        sent.append(message["text"])

    async def burst():
        hub, outbox = Hub(), Outbox(send, lambda: overflows.append(True))
        outbox.release()
        hub._feeds["room"] = SimpleNamespace(deliver=lambda delivery: outbox.put(delivery.frame))
        tasks.every(0, hub._read_inbox)
        hub._publish([Delivery("room", seq, "", "", (), "x" * 20_000) for seq in range(MAX_BATCH)])
        while not hub._inbox.empty():  # noqa: ASYNC110
            await asyncio.sleep(0)
        await outbox.flush()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, burst()).result()
    assert (len(sent), overflows) == (MAX_BATCH, [])


def test_each_socket_gets_heartbeats_on_its_own_rhythm_even_after_a_stall(monkeypatch):
    beats, now = Heartbeats(), [0]
    monkeypatch.setattr(
        "toadstool_games.rooms.live.heartbeats.time", SimpleNamespace(monotonic=lambda: now[0])
    )
    heard = {arrival: [] for arrival in (0, 3, 7)}
    sockets = {
        arrival: SimpleNamespace(
            ending=False, outbox=SimpleNamespace(put=lambda _, times=times: times.append(now[0]))
        )
        for arrival, times in heard.items()
    }

    async def live():
        for now[0] in (*range(22), *range(25, 40)):
            if now[0] in sockets:
                beats.add(sockets[now[0]])
            sockets[7].ending = now[0] > 30
            await beats.send_due()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, live()).result()
    assert heard == {0: [10, 20, 30], 3: [13, 25, 33], 7: [17, 27]}


def test_a_quiet_socket_keeps_getting_heartbeats(start_server):
    quicker = "from toadstool_games.rooms.live import heartbeats; heartbeats.HEARTBEAT_SECONDS = 0.1"
    server = start_server(command=patched(quicker))
    ann = server.guest()
    with ann.socket(ann.create("festival")) as idle:
        assert idle.next("heartbeat")["now"] < idle.next("heartbeat")["now"]
