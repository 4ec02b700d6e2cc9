"""Every worker may ask a bot for its move, and any of them may die. The bot still moves once."""

from collections import Counter

from tests.support.bot import ok
from tests.support.cluster import start_together
from tests.support.server import eventually


def with_bots(host, game, options):
    room = host.create(game, options)
    for _ in range(options["seats"] - 1):
        ok(host.post(f"rooms/{room['id']}/bots"))
    return room


def next_move(host, room):
    """Waits for the host's turn, or gives None at the end."""

    def due():
        state = host.state(room)
        if state["status"] != "playing":
            return [None]
        if "choices" in state:
            return state["choices"][:1] if 0 not in state["chosen"] else None
        turn = {"type": "play", "turn": state["turn"]}
        moves = state["moves"] if state["awaiting"]["seats"] == [0] else []
        return [turn | {"critter": critter, "area": area} for critter, area in moves]

    return eventually(due, 120)[0]


def test_bots_move_once_across_two_workers_and_a_crash_of_both(cluster):
    hosts = cluster.pair()
    hands = with_bots(hosts[0], "spilled", {"mode": "hands", "seats": 4, "difficulty": "easy"})
    feast = with_bots(hosts[1], "festival", {"preset": "feast", "seats": 4})
    rooms = feast, hands
    for room, move in [(room, next_move(hosts[0], room)) for room in rooms]:
        hosts[0].play(room, move)
    for worker in cluster.workers:
        worker.kill()
        assert "Traceback" not in worker.output, worker.output
    start_together(cluster.workers)

    for room in rooms:
        turn = 0
        while move := next_move(hosts[turn % 2], room):
            hosts[turn % 2].play(room, move)
            turn += 1
        assert hosts[0].export(room) == hosts[1].export(room)
        assert ok(hosts[0].get(f"rooms/{room['id']}/audit"))["sound"]

    days = [event["seat"] for event in hosts[0].log(hands) if event["action"]["type"] in ("play", "wait")]
    assert days == [0, 1, 2, 3, 0, 1, 2][: len(days)]
    # In Feast a bot chooses again only when a pin has told it something.
    choices = Counter()
    for event in hosts[0].log(feast):
        if event["action"]["type"] == "pin_clue":
            choices.clear()
        elif event["action"]["type"] == "choose":
            choices[event["seat"], event["action"]["round"]] += 1
            assert max(choices.values()) == 1
