"""Plays games at random, and checks what the server relies on in every game."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from random import Random
from typing import Any

from toadstool.kernel import audit, log
from toadstool.kernel.actions import lists_close
from toadstool.kernel.match import VIEW_FIELDS
from toadstool.kernel.rules import AnyRules, GameRules, defines, players_of
from toadstool.kernel.table import replay
from toadstool.rules import JsonObject, Refusal, to_json
from toadstool.testing.guessing import Guesser
from toadstool.testing.room import Room, require

Moves = Callable[[JsonObject, int], Sequence[JsonObject]]
Invariant = Callable[[Room], object]

COMINGS_AND_GOINGS = 0.02  # of all tries
TIME_UPS = 0.05
GUESSES_AMONG_MOVES = 0.2
GUESSES_AMONG_LEGAL_MOVES = 0.5  # more, as only they try the actions that are never listed
TRIES, TRIES_WITH_LEGAL_MOVES = 200, 2000


def check_random_games(
    rules: AnyRules,
    setup: JsonObject | None = None,
    *,
    moves: Moves | None = None,
    players: Sequence[int] | None = None,
    games: int = 12,
    tries: int | None = None,
    seed: int = 0,
    invariant: Invariant | None = None,
    must_end: bool = True,
) -> list[Room]:
    """Checks that steps are pure, that a refusal changes nothing, that each log replays and is sound, that
    the listed moves are legal, and that games get going and end.

    Actions come from the rules' `legal_moves`, or from `moves(view, seat)`, and some are made up from their
    types. Games take each number of `players` in turn, and last until they end or `tries` actions have been
    tried. Pass `must_end=False` for a sandbox. `invariant` is called after each event of a game that has
    begun, for assertions of your own. The same seed plays the same games.
    """
    played = list(_played(rules, setup, moves, players, games, tries, seed, invariant))
    refusals = sum((game.refusals for game in played), Counter[str]()).most_common(3)
    why = "".join(f"\nRefused {count} times: {refusal}" for refusal, count in refusals)
    require(
        any(game.accepted for game in played),
        f"Every action was refused, so little was checked. Pass `moves`, or more `players`.{why}",
    )
    if must_end:
        advice = f"If games are long, raise `tries`. If they have no end, pass `must_end=False`.{why}"
        require(any(game.ended for game in played), f"No game was played to its end. {advice}")
        # With its legal moves to hand, nothing should keep a game from ending.
        if isinstance(rules, GameRules) and defines(rules, "legal_moves"):
            for number, game in enumerate(played):
                require(game.stopped, f"Random game {number} of seed {seed} never ended. {advice}")
    return [game.room for game in played]


def _played(
    rules: AnyRules,
    setup: JsonObject | None,
    moves: Moves | None,
    players: Sequence[int] | None,
    games: int,
    tries: int | None,
    seed: int,
    invariant: Invariant | None,
) -> Iterator["_Game"]:
    counts = players or _usual_players(rules)
    tries = tries or (TRIES_WITH_LEGAL_MOVES if defines(rules, "legal_moves") else TRIES)
    for number in range(games):
        chance = Random(f"{seed}/{number}")
        game = _Game(Room(rules, deepcopy(setup), secret=chance.randbytes(32)), chance, moves, invariant)
        try:
            game.gather(counts[number % len(counts)])
            # A leaver can end a game with a waiting room, so half of those are left to run their course.
            game.play(tries, restless=players_of(rules).drop_in or number // len(counts) % 2 == 1)
            game.check_log()
        except Exception as error:
            error.add_note(f"In random game {number} of seed {seed}, after (seat, action): {game.tried}")
            raise
        yield game


def _usual_players(rules: AnyRules) -> Sequence[int]:
    if not isinstance(rules, GameRules):
        return 1, 2, 3
    least, most = rules.players.least, rules.players.most
    return sorted({least, min(least + 1, most), most})


class _Game:
    def __init__(self, room: Room, chance: Random, moves: Moves | None, invariant: Invariant | None) -> None:
        self.room, self._chance, self._moves, self._invariant = room, chance, moves, invariant
        self._guesser = Guesser(room.table.rules, chance)
        self._states = [deepcopy(room.state)]  # as each event left it
        self.tried: list[tuple[int, JsonObject]] = []  # those accepted, and the latest
        self.refusals: Counter[str] = Counter()
        self.accepted = 0
        self.ended = False  # by play
        self.stopped = False  # by play, or because somebody left

    def gather(self, players: int) -> None:
        room = self.room
        self._require_comparable()
        require("status" in room.view, 'A view needs a status, which is "playing" until the game is over.')
        # Seat numbers have a gap when somebody has left the waiting room.
        if not room.table.begun and room.table.free_places and self._chance.random() < 0.5:
            self._must(1, {"type": "join"})
            self._must(self._chance.choice((0, 1)), {"type": "leave"})
        for _ in range(1, players):
            self._try(room.table.seats.issued, {"type": "join"})
        if not room.table.begun:
            self._must(room.table.seats.occupied[0], {"type": "begin"}, "The game never got going")
        if room.table.match:
            taken = to_json(room.table.game_view(None)).keys() & {*VIEW_FIELDS, "seats", "host", "revealed"}
            require(not taken, f"The kernel adds {sorted(taken)} to every view. Leave that out of yours.")

    def play(self, tries: int, *, restless: bool) -> None:
        room = self.room
        for _ in range(tries):
            over = room.table.status != "playing"
            self._take_a_turn(restless)
            if over:  # only after one more try, as a finished game must cope with a late move
                break
        self.stopped = room.table.status != "playing"
        self.ended = self.stopped and (room.table.match is None or room.table.status != "closed")
        if self.stopped and room.table.match and not self.ended and not restless:
            raise AssertionError("The game was closed as abandoned: its clock ran on, and nobody could move.")
        if lists_close(room.table.rules):
            self._try(room.table.seats.occupied[0], {"type": "close"})

    def check_log(self) -> None:
        room, table = self.room, None
        rulebooks = {room.table.rules.version: room.table.rules}
        for line, state in zip(room.lines(), self._states, strict=True):
            event = log.from_line(line.decode())
            table = replay(table, event, rulebooks, room.secret)
            require(table.state == state, f"Event {event.seq} replays to {table.state}, not {state}.")
        verdict = audit.verify(room.lines(), rulebooks)
        require(verdict.sound, f"The log fails its audit at line {verdict.line}: {verdict.reason}")

    def _take_a_turn(self, restless: bool) -> None:
        room, chance, table = self.room, self._chance, self.room.table
        if table.deadline is None:
            room.now += 1000 * chance.choice((0, 1, 5, 90))
        else:
            room.now += chance.randint(0, max(0, table.deadline - room.now) // 8)
        seat = chance.choice(table.seats.occupied)
        listed = [] if self._moves else [(s, moves) for s in table.seats.occupied if (moves := room.moves(s))]
        idle = table.lists_moves and not self._moves and not listed
        if table.deadline is not None and (idle or room.now >= table.deadline or chance.random() < TIME_UPS):
            room.now = max(room.now, table.deadline)
            self._must(0, {"type": "time_up"})
        elif idle and table.match and table.status == "playing":
            raise AssertionError("The game is stuck: no seat has a legal move, and no clock is running.")
        elif restless and chance.random() < COMINGS_AND_GOINGS:
            leaving = len(table.seats.occupied) > 1 and chance.random() < 0.5
            self._try(*((seat, {"type": "leave"}) if leaving else (table.seats.issued, {"type": "join"})))
        elif listed and chance.random() > GUESSES_AMONG_LEGAL_MOVES:
            seat, moves = chance.choice(listed)
            self._must(seat, chance.choice(moves), "`legal_moves` lists a move that is not legal")
            self.accepted += 1
        else:
            self.accepted += self._try(seat, self._made_up(seat))

    def _require_comparable(self) -> None:
        same = self.room.state == self._states[-1]
        require(same, "States must compare by value: use a Struct or a dataclass.")

    def _made_up(self, seat: int) -> JsonObject:
        chance, view = self._chance, self.room.view_of(seat)
        if self._moves and chance.random() > GUESSES_AMONG_MOVES and (moves := self._moves(view, seat)):
            return chance.choice(moves)
        return self._guesser.action(view)

    def _must(self, seat: int, action: JsonObject, complaint: str = "The rules must accept this") -> None:
        if refusal := self._refusal_of(seat, action):
            raise AssertionError(f"{complaint}: seat {seat}'s {action} got {refusal.code!r}. {refusal}")

    def _try(self, seat: int, action: JsonObject) -> bool:
        """Whether it was accepted."""
        if refusal := self._refusal_of(seat, action):
            self.refusals[f"{action['type']}, with {refusal.code!r}"] += 1
        return refusal is None

    def _refusal_of(self, seat: int, action: JsonObject) -> Refusal | None:
        """It is done twice from the same state, which must make no difference."""
        room, before = self.room, self.room.state
        twin = room.branch()
        self.tried.append((seat, action))
        refusal, first = _attempt(room, seat, action)
        if before != self._states[-1]:
            how = "A refused action" if refusal else "A step"
            raise AssertionError(f"{how} changed the state that it was given. Make a new one with `replace`.")
        require(
            first == _attempt(twin, seat, action)[1],
            "One step gave two results. Take chance and time from its context, and keep nothing elsewhere.",
        )
        if refusal:
            self.tried.pop()
            return refusal
        self._states += [deepcopy(room.state)] * (len(room.events) - len(self._states))
        self._require_comparable()
        views = [[room.view_of(each) for each in room.table.seats.occupied] for _ in range(2)]
        require(views[0] == views[1] and room.state == self._states[-1], "A view must only read the state.")
        if self._invariant and room.table.begun:
            self._invariant(room)
        return None


def _attempt(room: Room, seat: int, action: JsonObject) -> tuple[Refusal | None, tuple[str, Any] | None]:
    try:
        room.apply(action, seat=seat)
    except Refusal as refusal:
        return refusal, None
    return None, (room.table.head, room.state)
