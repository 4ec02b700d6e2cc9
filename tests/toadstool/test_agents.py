import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from tests.support.bot import ok
from tests.support.server import ROOT, eventually, patched
from tests.third_game.highest import DECK, HIGHEST, Sight
from tests.third_game.matches import INSTALL
from tests.third_game.race import RACE, Track
from toadstool.agents import Encoding, GameEnv, play
from toadstool.client import join
from toadstool_games.spilled import agents as hands

# PettingZoo says this of every environment with masks, apart from its own.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")


class Cards(Encoding):
    rules, view_type = HIGHEST, Sight
    actions = [{"type": "play", "card": card} for card in DECK]

    def encode(self, view, seat):
        return [card in cards for cards in (view.hand, view.trick.values()) for card in DECK]


class Rolls(Encoding):
    rules, view_type, actions = RACE, Track, [{"type": "roll"}]

    def encode(self, view, seat):
        return [min(1, place / view.goal) for place in view.places.values()]


def lowest(observation):
    return observation["action_mask"].argmax()


def played_out(env, seed=0):
    """The agents that moved, in order, and each one's reward, termination and truncation."""
    env.reset(seed=seed)
    movers, endings = [], {}
    for agent in env.agent_iter():
        observation, *ending, _ = env.last()
        if any(ending[1:]):
            endings[agent] = tuple(ending)
            env.step(None)
        else:
            movers.append(agent)
            env.step(lowest(observation))
    return movers, endings


@pytest.mark.filterwarnings("ignore:.*numpy array is all zeros")  # once the last card is played
@pytest.mark.parametrize(
    "make", [lambda: GameEnv(Cards(), players=3), hands.env, lambda: hands.env(4)], ids=["cards", "2", "4"]
)
def test_pettingzoos_own_checks_pass(make):
    api_test(make())
    seed_test(make)


def test_rewards_follow_the_results():
    env = GameEnv(Cards(), players=2)
    movers, endings = played_out(env)
    assert len(movers) == 6
    assert endings == {f"seat_{r.seat}": (1 if r.won else -1, True, False) for r in env.room.results}
    assert sorted(reward for reward, *_ in endings.values()) == [-1, 1]


def test_seats_that_may_all_move_are_asked_in_turn_until_the_limit():
    movers, endings = played_out(GameEnv(Rolls(), players=3, setup={"goal": 99}, max_moves=5))
    assert movers == ["seat_0", "seat_1", "seat_2", "seat_0", "seat_1"]
    assert set(endings.values()) == {(0, False, True)}


def test_the_clock_runs_when_nobody_has_a_move():
    class Shy(Cards):
        def moves(self, view, seat):
            return super().moves(view, seat) if seat else []

    env = GameEnv(Shy(), players=2)
    assert played_out(env)[0] == ["seat_1"] * 3
    assert sum(event.action["type"] == "time_up" for event in env.room.events) == 3


def test_each_reset_deals_afresh_and_a_seed_repeats_the_series():
    def series(env):
        return [env.reset(seed=seed) or env.room.state.hands[0] for seed in (5, None, None)]

    first = series(GameEnv(Cards(), players=2))
    assert first == series(GameEnv(Cards(), players=2))
    assert len(set(map(tuple, first))) == 3


def test_an_observation_of_hands_holds_its_own_cards_and_no_others():
    setup = hands.env().room.table.opening.setup
    critters = list(setup["critters"])
    critters[1] = (critters[1] + 1) % len(hands.CLASSIC.critters)  # a card of seat 1's
    envs = [
        GameEnv(hands.HandsEncoding(), players=2, setup=s) for s in (setup, setup | {"critters": critters})
    ]

    def same(agent):
        return all(map(np.array_equal, *(env.observe(agent).values() for env in envs)))

    assert same("seat_0")
    assert not same("seat_1")
    for env in envs:
        env.step(lowest(env.observe("seat_0")))
        env.step(env.encoding.actions.index({"type": "show", "critter": 0}))
    assert not same("seat_0")


def test_a_masked_action_is_refused_and_changes_nothing():
    env = GameEnv(Cards(), players=2)
    with pytest.raises(ValueError, match="is not legal now"):
        env.step(env.observe("seat_0")["action_mask"].argmin())
    assert env.room.table.seq == 2
    assert not env.observe("seat_1")["action_mask"].any()


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"actions": [{"type": "pass"}]}, "is not among"),
        ({"actions": [{"type": "play"}]}, "do not tell"),
        ({"encode": lambda self, view, seat: [2]}, "from 0 to 1"),
        ({"encode": lambda self, view, seat: [0] * (1 + seat)}, "always give 1 numbers"),
    ],
)
def test_a_faulty_encoding_is_explained(change, complaint):
    with pytest.raises(ValueError, match=complaint):
        GameEnv(type("Faulty", (Cards,), change)(), players=2).observe("seat_1")


def test_a_policy_waits_for_the_host_and_plays_a_live_seat(start_server):
    server = start_server(command=patched(INSTALL))
    ann, seen = server.guest("Ann"), []
    room = ann.create("highest")

    def policy(observation):
        seen.append(int(observation["observation"][: len(DECK)].sum()))
        return lowest(observation)

    link = f"{server.url}/rooms/{room['id']}#invite={room['invite']}"
    with join(link) as player, ThreadPoolExecutor() as threads:
        ending = threads.submit(play, player, Cards(), policy)
        for _ in ("begin", "play", "play", "play"):
            ann.play(room, eventually(lambda: ok(ann.get(f"rooms/{room['id']}/moves"))["results"])[0])
        assert ending.result(30)["status"] == "finished"
    assert seen == [3, 2, 1]


@pytest.mark.slow
def test_the_example_takes_a_policy_to_a_live_game_of_hands(server):
    ann = server.guest("Ann")
    room = ann.create("spilled", {"mode": "hands", "seats": 2})
    link = f"{server.url}/rooms/{room['id']}#invite={room['invite']}"
    with (
        ann.socket(room) as socket,
        subprocess.Popen([sys.executable, ROOT / "examples/agent.py", link], stdout=subprocess.PIPE) as agent,
    ):
        try:
            eventually(lambda: ann.state(room)["awaiting"], 120)
            while (state := socket.next("event")["state"])["status"] == "playing":
                if moves := ok(ann.get(f"rooms/{room['id']}/moves"))["results"]:
                    ann.play(room, moves[0])
            assert agent.communicate(timeout=30)[0].decode() == f"The game is over: {state['status']}.\n"
        finally:
            agent.kill()

    days = [event["seat"] for event in ann.log(room) if event["action"]["type"] in ("play", "wait")]
    assert days[:4] == [0, 1, 0, 1]
