"""Plays games at random, and checks what the server relies on in every game."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy, deepcopy
from random import Random
from typing import Any

from toadstool.kernel import audit, log
from toadstool.kernel.rules import AnyRules
from toadstool.kernel.table import replay
from toadstool.rules import Close, JsonObject, Refusal
from toadstool.testing.guessing import Guesser, action_types
from toadstool.testing.room import Room, require

Moves = Callable[[JsonObject, int], Sequence[JsonObject]]

COMINGS_AND_GOINGS = 0.02  # of all tries
GUESSES_AMONG_MOVES = 0.2


def check_random_games(
    rules: AnyRules,
    setup: JsonObject | None = None,
    *,
    moves: Moves | None = None,
    players: Sequence[int] = (1, 2, 3),
    games: int = 12,
    tries: int = 200,
    seed: int = 0,
    invariant: Callable[[Room], object] | None = None,
) -> list[Room]:
    """Checks that steps are pure, that a refusal changes nothing, and that each log replays and is sound.

    Actions are made up from their types. Where that seldom finds a legal one, give `moves(view, seat)`.
    Games take each number of `players` in turn, and last until they end or `tries` actions have been tried.
    `invariant` is called after each event, for assertions of your own. The same seed plays the same games.
    """
    rooms, accepted = [], 0
    for number in range(games):
        chance = Random(f"{seed}/{number}")
        room = Room(rules, deepcopy(setup), secret=chance.randbytes(32))
        game = _Game(room, chance, moves, invariant)
        try:
            game.play(players[number % len(players)], tries)
            game.check_log()
        except Exception as error:
            error.add_note(f"In random game {number} of seed {seed}, after (seat, action): {game.tried}")
            raise
        rooms.append(room)
        accepted += game.accepted
    require(accepted > 0, "Every action was refused, so little was checked. Pass `moves`, or more `players`.")
    return rooms


class _Game:
    def __init__(
        self, room: Room, chance: Random, moves: Moves | None, invariant: Callable[[Room], object] | None
    ) -> None:
        self._room, self._chance, self._moves, self._invariant = room, chance, moves, invariant
        self._guesser = Guesser(room.table.rules, chance)
        self._states = [deepcopy(room.state)]  # as each event left it
        self.tried: list[tuple[int, JsonObject]] = []  # those accepted, and the latest
        self.accepted = 0

    def play(self, players: int, tries: int) -> None:
        room = self._room
        require(room.state == self._states[0], "States must compare by value: use a Struct or a dataclass.")
        require("status" in room.view, 'A view needs a status, which is "playing" until the game is over.')
        for _ in range(1, players):
            self._try(room.table.seats.issued, {"type": "join"})
        for _ in range(tries):
            over = room.view["status"] != "playing"
            room.sleep(self._chance.choice((0, 1, 5, 90)))
            seat, action = self._choose()
            self.accepted += self._try(seat, action) and action["type"] not in ("join", "leave")
            if over:  # only after one more try, as a finished game must cope with a late move
                break
        if Close in action_types(room.table.rules):
            self._try(room.table.seats.occupied[0], {"type": "close"})

    def check_log(self) -> None:
        room, table = self._room, None
        rulebooks = {room.table.rules.version: room.table.rules}
        for line, state in zip(room.lines(), self._states, strict=True):
            event = log.from_line(line.decode())
            table = replay(table, event, rulebooks, room.secret)
            require(table.state == state, f"Event {event.seq} replays to {table.state}, not {state}.")
        verdict = audit.verify(room.lines(), rulebooks)
        require(verdict.sound, f"The log fails its audit at line {verdict.line}: {verdict.reason}")

    def _choose(self) -> tuple[int, JsonObject]:
        chance, seats = self._chance, self._room.table.seats
        seat = chance.choice(seats.occupied)
        if chance.random() < COMINGS_AND_GOINGS:
            leaving = len(seats.occupied) > 1 and chance.random() < 0.5
            return (seat, {"type": "leave"}) if leaving else (seats.issued, {"type": "join"})
        view = self._room.view_of(seat)
        if self._moves and chance.random() > GUESSES_AMONG_MOVES and (moves := self._moves(view, seat)):
            return seat, chance.choice(moves)
        return seat, self._guesser.action(view)

    def _try(self, seat: int, action: JsonObject) -> bool:
        """Whether it was accepted. It is done twice from the same state, which must make no difference."""
        room, before = self._room, self._room.state
        twin = copy(room)
        twin.events = list(room.events)
        self.tried.append((seat, action))
        first = _attempt(room, seat, action)
        if before != self._states[-1]:
            how = "A refused action" if first is None else "A step"
            raise AssertionError(f"{how} changed the state that it was given. Make a new one with `replace`.")
        require(
            first == _attempt(twin, seat, action),
            "One step gave two results. Take chance and time from its context, and keep nothing elsewhere.",
        )
        if first is None:
            self.tried.pop()
            return False
        self._states += [deepcopy(room.state)] * (len(room.events) - len(self._states))
        views = [[room.view_of(each) for each in room.table.seats.occupied] for _ in range(2)]
        require(views[0] == views[1] and room.state == self._states[-1], "A view must only read the state.")
        if self._invariant:
            self._invariant(room)
        return True


def _attempt(room: Room, seat: int, action: JsonObject) -> tuple[str, Any] | None:
    with suppress(Refusal):
        room.apply(action, seat=seat)
        return room.table.head, room.state
    return None
