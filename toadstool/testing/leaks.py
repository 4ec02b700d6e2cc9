"""Two games that differ only in what a viewer may not know must look the same to that viewer."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy, deepcopy
from random import Random
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from toadstool.kernel import log
from toadstool.kernel.rules import AnyRules
from toadstool.rules import JsonObject, Refusal, Viewer, to_json
from toadstool.testing.guessing import Guesser
from toadstool.testing.random_games import Moves, check_random_games
from toadstool.testing.room import LoadedDice, Room, require

PROBES = 12


class Deed(msgspec.Struct):
    """An event, with nothing sealed."""

    seat: int
    action: JsonObject
    draws: list[int]
    at: int


class Story(msgspec.Struct):
    """A game that is not over, for a twist to rewrite."""

    setup: JsonObject
    draws: list[int]  # those that `start` used
    deeds: list[Deed]
    state: Any  # where it has led, for seeing what has come to light


# Changes, in place, all that the viewer should not know of a story, and keeps its deeds legal.
Twist = Callable[[Story, Viewer, Random], None]


def check_keeps_secrets(
    rules: AnyRules,
    setup: JsonObject | None = None,
    *,
    twist: Twist,
    moves: Moves | None = None,
    players: Sequence[int] = (2,),
    games: int = 6,
    tries: int = 200,
    seed: int = 0,
) -> None:
    """Plays random games, and for a spectator and each seat a twin of each, rewritten by `twist`.

    The two must have the same log, hashes and ciphertext aside, and give that viewer the same view after each
    event and the same refusals.
    """
    chance, twisted = Random(seed), 0
    for room in check_random_games(
        rules, setup, moves=moves, players=players, games=games, tries=tries, seed=seed
    ):
        deeds = _story_of(room).deeds
        for length in {len(deeds), chance.randint(0, len(deeds))}:
            story = replace(_story_of(room), deeds=deeds[:length])
            *_, told = _telling(rules, story)
            story.state = told.state
            for viewer in (None, *told.table.seats.occupied):
                twin = deepcopy(story)
                twist(twin, viewer, chance)
                twisted += twin != story
                _compare(rules, story, twin, viewer, moves, chance)
    require(twisted > 0, "The twist never changed a story, so nothing was checked.")


def blinded(event: JsonObject) -> JsonObject:
    """An event without its hashes, and with only the length of its sealed part."""
    action = {name: value for name, value in event["action"].items() if name != "commitment"}
    return event | {"action": action, "prev": None, "hash": None, "sealed": len(event.get("sealed", ""))}


def _story_of(room: Room) -> Story:
    """Up to the event that ended the game."""
    opening, *later = map(room.table.opened, room.events)
    deeds: list[Deed] = []
    for event in later:
        if event.action["type"] == "close":
            deeds = deeds if event.id else deeds[:-1]
            break
        deeds.append(Deed(event.seat, event.action, event.draws, log.to_milliseconds(event.at)))
    return Story(opening.action["setup"], opening.draws, deeds, None)


def _telling(rules: AnyRules, story: Story) -> Iterator[Room]:
    """One room, after each event in turn."""
    scripted = LoadedDice(rules, story.draws)
    room = Room(cast(AnyRules, scripted), deepcopy(story.setup))
    yield room
    for deed in story.deeds:
        scripted.draws, room.now = deed.draws, deed.at
        try:
            room.apply(deed.action, seat=deed.seat)
        except Refusal as refusal:
            raise AssertionError(f"The twist made {deed} illegal: {refusal.detail}") from None
        yield room


def _compare(
    rules: AnyRules, story: Story, twin: Story, viewer: Viewer, moves: Moves | None, chance: Random
) -> None:
    who = "A spectator" if viewer is None else f"Seat {viewer}"
    for one, other in zip(_telling(rules, story), _telling(rules, twin), strict=True):
        after = f"at event {one.table.seq}"
        events = [blinded(to_json(room.events[-1])) for room in (one, other)]
        _require_same(f"The log gives a secret away {after}", *events)
        _require_same(f"{who} is shown a secret {after}", one.view_of(viewer), other.view_of(viewer))
    if isinstance(viewer, int):
        view, guesser = one.view_of(viewer), Guesser(rules, chance)
        for action in [
            *(moves(view, viewer) if moves else ()),
            *(guesser.action(view) for _ in range(PROBES)),
        ]:
            answers = [_answer(rules, room, viewer, action) for room in (one, other)]
            _require_same(f"{who} learns a secret by trying {action}", *answers)


def _answer(rules: AnyRules, room: Room, seat: int, action: JsonObject) -> JsonObject:
    """What an accepted action goes on to show is the game's own business."""
    trial = copy(room)
    trial.table, trial.events = replace(room.table, rules=rules), []
    try:
        trial.apply(action, seat=seat)
    except Refusal as refusal:
        return {"code": refusal.code, "detail": refusal.detail}
    return {"code": None}


def _require_same(complaint: str, one: JsonObject, other: JsonObject) -> None:
    for name in one | other:
        mine, theirs = one.get(name), other.get(name)
        require(mine == theirs, f"{complaint}: `{name}` is {mine} in one game and {theirs} in its twin.")
