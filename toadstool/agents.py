"""A game as a PettingZoo environment, and a way to seat what was trained there at a real table.

It needs the `agents` extra: pip install "toadstool-server[agents]".
"""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import Any, Generic, SupportsIndex, TypeVar, cast

import msgspec

from toadstool.client import Player
from toadstool.kernel.rules import AnyRules, GameRules
from toadstool.rules import Action, JsonObject, Proposal, Refusal, SeatResult, View, to_json
from toadstool.testing.room import Room

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    error.add_note('toadstool.agents needs an extra: pip install "toadstool-server[agents]"')
    raise

__all__ = ["Encoding", "GameEnv", "Observation", "Policy", "one_hot", "play"]

Seen = TypeVar("Seen", bound=View)

Observation = dict[str, NDArray[Any]]  # "observation" and "action_mask"
Policy = Callable[[Observation], SupportsIndex]  # gives an index into the encoding's `actions`


def one_hot(value: object, among: Iterable[object]) -> list[float]:
    """A number for each of `among`: 1 for the one that equals `value`, and 0 for the rest."""
    return [float(each == value) for each in among]


class Encoding(ABC, Generic[Seen]):
    """How a game looks to a learning agent. It is given one seat's view, and never the state."""

    rules: AnyRules  # they must have `legal_moves`
    view_type: type[Seen]
    # Every move that can ever be legal. An agent's action is an index into these. Leave out a field that
    # is no choice, such as the number of the turn: it is filled in from the legal move that matches.
    actions: Sequence[JsonObject]

    @abstractmethod
    def encode(self, view: Seen, seat: int) -> Sequence[float]:
        """Numbers from 0 to 1, and always as many."""

    def moves(self, view: Seen, seat: int) -> Iterable[Action | Proposal]:
        """What an agent may choose from now. By default, the rules' legal moves."""
        return cast(GameRules[Any], self.rules).legal_moves(view, seat)

    def reward(self, view: Seen, result: SeatResult) -> float:
        """Given once, when the game ends. By default it is 1 for a win, and otherwise -1."""
        return 1.0 if result.won else -1.0


def _choices(encoding: Encoding[Seen], view: Seen, seat: int) -> dict[int, JsonObject]:
    """The whole moves that the seat may send, by their index in `actions`."""
    choices: dict[int, JsonObject] = {}
    for listed in encoding.moves(view, seat):
        move = listed.action if isinstance(listed, Proposal) else listed
        sent = to_json(move)
        # With the fields that JSON leaves out for having their defaults.
        fields = msgspec.json.decode(msgspec.json.encode(msgspec.structs.asdict(move))) | sent
        found = [index for index, each in enumerate(encoding.actions) if each.items() <= fields.items()]
        # Of {"type": "play"} and {"type": "play", "boost": True}, the fuller one is meant.
        index = max(found, key=lambda index: len(encoding.actions[index]), default=None)
        if index is None:
            raise ValueError(f"{sent} is legal, but is not among the encoding's `actions`.")
        if choices.setdefault(index, sent) != sent:
            raise ValueError(f"The encoding's `actions` do not tell {choices[index]} from {sent}.")
    return choices


def _observe(encoding: Encoding[Seen], view: Seen, seat: int, choices: Iterable[int]) -> Observation:
    numbers = np.asarray(encoding.encode(view, seat), dtype=np.float32)
    if numbers.ndim != 1 or not np.all((numbers >= 0) & (numbers <= 1)):
        raise ValueError(f"`encode` must give a flat list of numbers from 0 to 1, not {numbers}.")
    mask = np.zeros(len(encoding.actions), dtype=np.int8)
    mask[list(choices)] = 1
    return {"observation": numbers, "action_mask": mask}


def _chosen(choices: dict[int, JsonObject], action: SupportsIndex | None) -> JsonObject:
    if action is None or operator.index(action) not in choices:
        raise ValueError(f"The action {action} is not legal now. The mask allows {sorted(choices)}.")
    return choices[operator.index(action)]


def play(player: Player, encoding: Encoding[Any], policy: Policy) -> JsonObject:
    """Plays a live seat until the game is over, and gives its last view. The policy gets just the
    observations that a GameEnv would give it."""
    for sent in player.views():
        if sent["status"] != "playing" or sent.get("waiting_room"):
            continue
        view = msgspec.convert(sent, encoding.view_type, str_keys=True)
        if choices := _choices(encoding, view, player.seat):
            move = _chosen(choices, policy(_observe(encoding, view, player.seat, choices)))
            with suppress(Refusal):  # someone else was quicker, so a new view is on its way
                player.act(move)
    return player.view


class GameEnv(AECEnv):  # type: ignore[misc]
    """An AEC environment whose agents are "seat_0", "seat_1" and so on.

    `setup` is event 0's, or a function that deals one from 32 random bytes. Where several seats may move at
    once, they are asked in turn. Time stands still until nobody has a move, and then runs to the deadline.
    A game is truncated if it gets stuck, or after `max_moves`.
    """

    def __init__(
        self,
        encoding: Encoding[Any],
        *,
        players: int,
        setup: JsonObject | Callable[[bytes], JsonObject] | None = None,
        max_moves: int = 2000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.metadata = {"name": encoding.rules.version, "render_modes": ["ansi"], "is_parallelizable": False}
        self.encoding, self.render_mode = encoding, render_mode
        self._setup, self._max_moves = setup, max_moves
        self._seats = {f"seat_{seat}": seat for seat in range(players)}
        self.possible_agents = list(self._seats)

        self.reset(seed=0)  # only a real view shows how long an observation is
        self._chance = Random()
        self._size = len(encoding.encode(self.room.table.game_view(0), 0))
        count = len(encoding.actions)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (self._size,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """A dict of the encoded view and the action mask."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """An index into the encoding's `actions`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A new game. With no seed, it is the next that follows from the last seed, if there was one."""
        if seed is not None:
            self._chance = Random(operator.index(seed))
        setup = self._setup(self._chance.randbytes(32)) if callable(self._setup) else self._setup
        secret = self._chance.randbytes(32)
        self.room = Room(self.encoding.rules, setup, players=len(self._seats), secret=secret)
        if not self.room.table.begun:
            self.room.begin()
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, JsonObject] = {agent: {} for agent in self.agents}
        self._moves = 0
        self._select(first=0)

    def observe(self, agent: str) -> Observation:
        """That seat's encoded view. Its mask is all zeros unless it is that agent's move."""
        seat = self._seats[agent]
        choices = self._open_choices if agent == self.agent_selection else ()
        observation = _observe(self.encoding, self.room.table.game_view(seat), seat, choices)
        if (size := len(observation["observation"])) != self._size:
            raise ValueError(f"`encode` must always give {self._size} numbers, but it gave {size}.")
        return observation

    def step(self, action: SupportsIndex | None) -> None:
        """Makes the selected agent's move. Pass None for an agent whose game is over."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.room.apply(_chosen(self._open_choices, action), seat=self._seats[agent])
        self._moves += 1
        self._select(first=self._seats[agent] + 1)

    def render(self) -> str:
        """A spectator's view, as JSON."""
        return msgspec.json.format(msgspec.json.encode(self.room.view).decode())

    def close(self) -> None:
        """There is nothing to release."""

    def _select(self, first: int) -> None:
        """Finds the next seat that has a move, starting at `first`, or else ends the episode."""
        room, players = self.room, len(self._seats)
        while room.table.status == "playing" and self._moves < self._max_moves:
            for seat in (each % players for each in range(first, first + players)):
                if choices := _choices(self.encoding, room.table.game_view(seat), seat):
                    self.agent_selection, self._open_choices = self.agents[seat], choices
                    return
            if room.table.deadline is None:
                break
            room.time_up()
        self.agent_selection, self._open_choices = self.agents[0], {}
        if room.table.status in ("playing", "closed"):
            self.truncations = dict.fromkeys(self.agents, True)
            return
        self.terminations = dict.fromkeys(self.agents, True)
        for result in room.results or ():
            view = room.table.game_view(result.seat)
            self.rewards[self.agents[result.seat]] = self.encoding.reward(view, result)
        self._accumulate_rewards()
