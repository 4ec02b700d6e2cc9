"""Picks a policy for Hands in PettingZoo, and gives it a live seat: python examples/agent.py INVITE_LINK"""

import sys

import numpy as np

from toadstool.agents import Observation, Policy, play
from toadstool.client import join
from toadstool_games.spilled.agents import env

hands = env(players=2)
shape = len(hands.encoding.actions), len(hands.observe("seat_0")["observation"])


def linear(seed: int) -> Policy:
    weights = np.random.default_rng(seed).normal(size=shape)

    def policy(seen: Observation) -> int:
        return int(np.argmax(np.where(seen["action_mask"], weights @ seen["observation"], -np.inf)))

    return policy


def score(policy: Policy, games: int = 3) -> float:
    total = 0.0
    for seed in range(games):
        hands.reset(seed=seed)
        for _ in hands.agent_iter():
            seen, reward, over, cut_short, _ = hands.last()
            hands.step(None if over or cut_short else policy(seen))
        total += reward
    return total / games


best = max(map(linear, range(8)), key=score)  # real training goes here
with join(sys.argv[1], name="Agent") as player:
    print(f"The game is over: {play(player, hands.encoding, best)['status']}.")
