"""The same faults on a running server, with sockets, and a feed that hears another history."""

import signal

from tests.support.bot import refusal
from tests.support.server import patched

GIVE = {"type": "give", "acorns": 1}

BUGGY = """
    from toadstool_games.rooms import registry
    from tests.third_game.apps import LuckyDip, Pockets
    from tests.third_game.pockets import PocketsRules
    from tests.third_game.rules import LuckyDipRules

    def endless(*arguments):
        while True:
            pass

    def view(self, state, seats, viewer, honest=PocketsRules.view):
        assert not (viewer == 1 and state.gifts[0] and not state.gifts[2]), "seat 1 is cursed"
        return honest(self, state, seats, viewer)

    LuckyDipRules.step, PocketsRules.view = endless, view
    registry.register(LuckyDip()), registry.register(Pockets())
"""


def test_sockets_and_shutdown_survive_a_buggy_game(start_server):
    server = start_server(command=patched(BUGGY))
    ann, bob, cy = (server.guest(name) for name in ("Ann", "Bob", "Cy"))
    room = ann.create("pockets", {"players": 4})
    bob.join(room), cy.join(room)
    with cy.socket(room) as fine, bob.socket(room) as cursed, server.stranger().socket(room) as watching:
        fine.next("room"), cursed.next("room"), watching.next("room")
        ann.play(room, GIVE)
        assert (cursed.next("refused")["code"], cursed.close_code()) == ("game_fault", 4409)
        assert fine.act(GIVE)["type"] == "ack"
        for socket in fine, watching:
            assert [socket.next("event")["event"]["seq"] for _ in range(2)] == [3, 4]
    with bob.socket(room, since=2) as back:
        assert back.next("room")["room"]["seq"] == 4

    assert refusal(ann.act(ann.create("dip"), {"type": "dip"})) == (409, "game_fault")
    server.process.send_signal(signal.SIGTERM)
    assert server.process.wait(30) == 0
    assert server.output.count("Traceback") == 2, server.output
    assert ", in endless\n" in server.output


def test_a_feed_never_delivers_an_event_that_does_not_follow_its_head(start_server):
    from_another_history = """
        from msgspec.structs import replace
        from toadstool_games.rooms.pubsub import announce

        def events(deliveries, honest=announce.events):
            honest([replace(each, prev="0" * 64, frame='{"type": "foreign"}') for each in deliveries])

        announce.events = events
    """
    ann = start_server(command=patched(from_another_history)).guest()
    room = ann.create("festival")
    with ann.socket(room) as socket:
        socket.next("room")
        event = ann.play(room, {"type": "forage"})["event"]
        assert socket.next("event", "foreign").get("event") == event
