"""Carries out the page's commands, in the worker process."""

import time
from collections.abc import Sequence
from unittest.mock import patch

import msgspec
from msgspec.structs import replace

from toadstool.game import Opening
from toadstool.kernel.actions import read_request
from toadstool.kernel.bots import Outlook, random_bot
from toadstool.kernel.refusal import Invalid, Refusal
from toadstool.kernel.rules import Action, players_of
from toadstool.kernel.shapes import JsonObject, to_json
from toadstool.parts import TimedAction
from toadstool.testing.dice import as_json
from toadstool.testing.room import START, secret_of
from toadstool.variants import ResolvedVariant, choose, defines, with_seats
from toadstool_config.dev import logs, picture
from toadstool_config.dev.limits import SLOW_SECONDS, timed
from toadstool_config.dev.replay import Failure, Replay
from toadstool_config.dev.script import (
    Accept,
    Act,
    Bots,
    Command,
    Input,
    LoadDice,
    New,
    OpenLog,
    Position,
    Script,
    Wait,
)
from toadstool_games.rooms.system import clock

BOT_MOVES = 1000  # at one press
BOT_SECONDS = 20


class Engine:
    def __init__(self, variants: Sequence[ResolvedVariant], first: str) -> None:
        self._variants, self._first = variants, first
        self._variant: ResolvedVariant
        self._replay: Replay
        self._script: Script | None = None
        self._refused: Failure | None = None
        self._openings: dict[bytes, Opening | None] = {}

    def run(self, position: Position | None, command: Command) -> Position:
        """Raises a Refusal if the command changes nothing."""
        self._refused = None
        if isinstance(command, OpenLog):
            return self._last_of(logs.script_of(command.file, self._variants))
        if isinstance(command, New) or position is None:
            return self._last_of(self._new(command if isinstance(command, New) else New()))
        script, cursor = self._reopened(position.script), position.cursor
        if isinstance(command, Accept):
            script = replace(script, inputs=[replace(each, recorded=None) for each in script.inputs])
        script = self._follow(script)
        if not isinstance(command, Act | Wait | Bots | LoadDice):
            return Position(script, cursor)

        replay = self._replay
        if not replay.steps:
            raise Refusal("no_game", "This game does not start. Mend its code, or start a new one.")
        # At a step that fails, the page shows the one before it.
        cursor = min(cursor, len(replay.steps) - 1)
        replay.rewind(cursor + 1)
        if isinstance(command, Act):
            self._act(
                command.seat, command.action, may_branch=not command.by_board or self._is_last(position)
            )
        elif isinstance(command, Wait):
            self._wait(command.ms)
        elif isinstance(command, Bots):
            self._bots(command)
        else:
            self._load_dice(command)
        # A move that crashes stays in the script, so that the next save tries it again.
        inputs = replay.inputs + ([replay.failure.input] if replay.failure else [])
        return Position(replace(script, inputs=inputs), len(inputs) - 1)

    def draw(self, position: Position) -> JsonObject:
        self._follow(position.script)
        return picture.draw(self._variant, position, self._replay, self._refused)

    @staticmethod
    def _is_last(position: Position) -> bool:
        return position.cursor == len(position.script.inputs) - 1

    def _last_of(self, script: Script) -> Position:
        return Position(self._follow(script), len(script.inputs) - 1)

    def _follow(self, script: Script) -> Script:
        """Replays it, and gives it back with an outcome recorded for each input that had none."""
        start = replace(script, inputs=[])
        if start != self._script:
            self._variant = choose(self._variants, script.variant, {})
            named = [each for each in self._variant.versions if script.rules in (None, each.version)]
            if not named:
                raise Invalid("unknown_rules", f"The game no longer has the rules {script.rules}.")
            self._script, self._replay = start, Replay(named[-1], script)
        self._replay.follow(script.inputs)
        return replace(script, inputs=self._replay.inputs + script.inputs[len(self._replay.steps) :])

    def _new(self, new: New) -> Script:
        variant = choose(self._variants, new.variant or self._first, new.options)
        limits = variant.players
        players = new.players or limits.usual or min(max(limits.least, 3), limits.most)
        if not limits.least <= players <= limits.most:
            raise Invalid("bad_players", f"{variant.title} is for {limits.least} to {limits.most} players.")
        new = New(variant.name, new.options, players, new.seed)
        opening = self._seeded(variant, new)
        if opening is None:
            options = with_seats(variant, new.options, players)
            opening = timed(lambda: variant.open(options, staff=True), seconds=SLOW_SECONDS)
        inputs = [Input({"type": "create"}), *(Input({"type": "join"}, seat) for seat in range(1, players))]
        rules = next(
            (each for each in variant.versions if each.version == opening.rules), variant.versions[-1]
        )
        if not players_of(rules).drop_in:
            inputs.append(Input({"type": "begin"}))
        title = f"{variant.title}, seed {new.seed}"
        setup = as_json(opening.setup)
        return Script(title, variant.name, opening.rules, setup, secret_of(new.seed), START, inputs, new)

    def _seeded(self, variant: ResolvedVariant, new: New) -> Opening | None:
        """None if the variant deals at random, with no seed."""
        if (key := msgspec.json.encode(new)) not in self._openings:
            options, secret = with_seats(variant, new.options, new.players or 1), secret_of(new.seed)
            try:
                self._openings[key] = timed(
                    lambda: variant.seeded_deals(options)(secret), seconds=SLOW_SECONDS
                )
            except Refusal as refusal:
                if refusal.code != "unseeded":
                    raise
                self._openings[key] = None
        return self._openings[key]

    def _reopened(self, script: Script) -> Script:
        """An edit to `open`, or to an option's default, changes the setup. A variant that has a dealer of its
        own may take seconds over a deal, so that is kept."""
        variant = choose(self._variants, script.variant, {})
        if script.new is None or defines(variant, "seeded_deals"):
            return script
        opening = self._seeded(variant, script.new)
        return replace(script, setup=as_json(opening.setup)) if opening else script

    def _play(self, given: Input) -> bool:
        """False if it crashed."""
        if self._replay.play(given):
            return True
        failure = self._replay.failure
        if failure and failure.code:
            raise Refusal(failure.code, failure.detail)
        return False

    def _act(self, seat: int, request: JsonObject, *, may_branch: bool) -> None:
        if request.get("type") == "join":
            given = Input({"type": "join"}, seat)
        else:
            action = read_request(self._replay.rules, request)
            if not may_branch and isinstance(action, self._variant.automatic):
                raise Refusal("in_the_past", "A board's automatic actions are not sent from an earlier step.")
            given = self._input(seat, action)
        try:
            self._play(given)
        except Refusal:
            self._refused = self._replay.failure
            raise

    def _input(self, seat: int, action: Action, wait: int = 0) -> Input:
        """As a server would make it, with any answer that the variant works out."""
        table, now = self._replay.table, self._replay.steps[-1].now + wait
        timed(self._variant.screen, action)
        if table.begun and isinstance(action, self._variant.answered):
            with patch.object(clock, "now", lambda: now):
                action = timed(self._variant.answer, table, seat, action, seconds=SLOW_SECONDS)
        return Input(to_json(action), seat, wait)

    def _wait(self, ms: int | None) -> None:
        replay = self._replay
        now = replay.steps[-1].now
        until = None if ms is None else now + ms
        # Rules from before GameRules have a player say that time is up.
        while (due := self._timed_action()) and (until is None or due.at <= until):
            wait = max(0, due.at - replay.steps[-1].now)
            if not self._play(self._input(due.seats[0], due.action, wait)) or until is None:
                return
        if until is None and replay.table.deadline is None:
            raise Refusal("no_deadline", "No clock is running.")
        if until is None:
            self._play(Input({"type": "time_up"}, wait=None))
        elif until > replay.steps[-1].now:
            self._play(Input(None, wait=until - replay.steps[-1].now))

    def _timed_action(self) -> TimedAction | None:
        table = self._replay.table
        due = timed(self._variant.timed_action, table) if table.begun and not table.revealed else None
        return due if due and due.seats else None

    def _bots(self, command: Bots) -> None:
        replay, stop = self._replay, time.monotonic() + BOT_SECONDS
        length = len(replay.steps)
        for _ in range(BOT_MOVES if command.to_end else 1):
            if replay.failure or replay.table.status != "playing" or time.monotonic() > stop:
                break
            if move := self._bot_move(command.seats):
                # A bot's refused move is a bug, so it stays on show as a step that fails.
                replay.play(self._input(move[0], read_request(replay.rules, move[1])))
            elif command.to_end and (replay.table.deadline is not None or self._timed_action()):
                self._wait(None)
            else:
                break
        if len(replay.steps) == length and not replay.failure:
            raise Refusal("no_bot_move", self._why_no_bot_moves())

    def _bot_move(self, seats: Sequence[int] | None) -> tuple[int, JsonObject] | None:
        table, variant = self._replay.table, self._variant
        strategy = (timed(variant.strategy, table) if table.begun else None) or random_bot
        # The seat after the last to act comes first, or one that can always move would play alone.
        last = self._replay.steps[-1].input.seat
        for seat in sorted(table.seats.occupied, key=lambda seat: (seat <= last, seat)):
            if (seats is None or seat in seats) and (not table.begun or timed(variant.may_act, table, seat)):
                outlook = timed(Outlook.of, table, seat)
                if action := timed(strategy, outlook, seconds=SLOW_SECONDS):
                    return seat, action
        return None

    def _why_no_bot_moves(self) -> str:
        table = self._replay.table
        if table.status != "playing":
            return "This game is over. Step back, or start a new one."
        if table.lists_moves or defines(self._variant, "strategy"):
            return "No bot has a move now."
        return "Bots need the rules to have `legal_moves`, or the variant to have a `strategy`."

    def _load_dice(self, command: LoadDice) -> None:
        replay = self._replay
        given = replay.steps[-1].input
        if given.action is None:
            raise Refusal("bad_dice", "To load the dice of a deadline, reach it with “To deadline”.")
        replay.rewind(len(replay.steps) - 1)
        loaded = replace(given, dice=command.dice, draws=command.draws, recorded=None, logged=False)
        if replay.play(loaded) and len(command.dice) > (used := len(replay.steps[-1].dice)):
            raise Refusal("bad_dice", f"This step uses {used} of the dice, and you gave {len(command.dice)}.")
        if replay.failure and replay.failure.code:
            raise Refusal(replay.failure.code, replay.failure.detail)
