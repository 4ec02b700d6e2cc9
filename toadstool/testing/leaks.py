"""Two games that differ only in what a viewer may not know must look the same to that viewer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from random import Random
from typing import Any

import msgspec

from toadstool.kernel import log
from toadstool.kernel.rules import AnyRules, players_of
from toadstool.rules import JsonObject, Refusal, Viewer, to_json
from toadstool.testing.guessing import Guesser
from toadstool.testing.random_games import Moves, check_random_games
from toadstool.testing.room import Room, require

PROBES = 12
REDEALS = 20


class Deed(msgspec.Struct):
    """One event of a Story, with nothing sealed. A twist may change its `action` and its `dice`."""

    seat: int
    action: JsonObject
    draws: list[int]  # the raw draws, which only rules that call `choose` need to change
    at: int
    dice: list[Any] = []  # what each of its rolls, shuffles and samples gave


class Story(msgspec.Struct):
    """A game that is not over, for a twist to rewrite."""

    setup: JsonObject
    draws: list[int]  # the raw draws of event 0
    deeds: list[Deed]  # the later events, joins and `begin` included
    state: Any  # the state after the last deed. Read it to learn what has come to light.
    dice: list[Any] = []  # as a deed's, for event 0

    def redeal(self, cards: Iterable[Any], chance: Random) -> None:
        """Makes these cards change places at random, in the latest shuffle or sample that gave them.

        Name all that the viewer has not seen. Equal cards cannot be told apart, so number those of a
        second deck.
        """
        left = list(cards)
        for outcome in reversed([*self.dice, *(each for deed in self.deeds for each in deed.dice)]):
            places = []
            for place, card in enumerate(outcome if isinstance(outcome, list) else ()):
                if card in left:
                    left.remove(card)
                    places.append(place)
            moved = chance.sample([outcome[place] for place in places], len(places))
            for place, card in zip(places, moved, strict=True):
                outcome[place] = card
        require(not left, f"No shuffle or sample gave {left}.")


# Changes, in place, all that the viewer should not know of a story, and keeps its deeds legal.
Twist = Callable[[Story, Viewer, Random], None]


def check_keeps_secrets(
    rules: AnyRules,
    setup: JsonObject | None = None,
    *,
    twist: Twist,
    moves: Moves | None = None,
    players: Sequence[int] | None = None,
    games: int = 6,
    tries: int = 200,
    seed: int = 0,
) -> None:
    """Plays random games, and for a spectator and each seat a twin of each, rewritten by `twist`.

    `twist(story, viewer, chance)` gets a Story, a seat or None, and a `random.Random`. It must change, in
    place, all that the viewer should not know, and keep the moves legal.

    The two must have the same log, hashes and ciphertext aside, and give that viewer the same view after each
    event and the same refusals.
    """
    chance, twisted = Random(seed), 0
    limits = players_of(rules)
    counts = players or [min(max(2, limits.least), limits.most)]
    for room in check_random_games(
        rules, setup, moves=moves, players=counts, games=games, tries=tries, seed=seed, must_end=False
    ):
        deeds = _story_of(room).deeds
        waited = 0 if limits.drop_in else 1 + [deed.action["type"] for deed in deeds].index("begin")
        for length in {len(deeds), chance.randint(waited, len(deeds))}:
            story = _story_of(room)
            story.deeds = story.deeds[:length]
            *_, told = _telling(rules, story)
            story.state = told.state
            for viewer in (None, *told.table.seats.occupied):
                twin = _twin(rules, story, twist, viewer, chance)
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
    for event, dice in zip(later, room.outcomes[1:], strict=True):
        if event.action["type"] == "close":
            ended_by_begin = room.table.match and deeds and deeds[-1].action["type"] == "begin"
            deeds = deeds if event.id or ended_by_begin else deeds[:-1]
            break
        deeds.append(Deed(event.seat, event.action, event.draws, log.to_milliseconds(event.at), dice))
    return Story(opening.action["setup"], opening.draws, deeds, None, room.outcomes[0])


def _twin(rules: AnyRules, story: Story, twist: Twist, viewer: Viewer, chance: Random) -> Story:
    """Another deal can make an earlier move illegal, as when it did not follow suit. It is then redealt."""
    for _ in range(REDEALS):
        twin = deepcopy(story)
        twist(twin, viewer, chance)
        if _outcomes(twin) == _outcomes(story):
            return twin
        with suppress(_Illegal):
            list(_telling(rules, twin))
            return twin
    return story


def _outcomes(story: Story) -> list[list[Any]]:
    return [story.dice, *(deed.dice for deed in story.deeds)]


class _Illegal(AssertionError):
    pass


def _telling(rules: AnyRules, story: Story) -> Iterator[Room]:
    """One room, after each event in turn."""
    room = Room(rules, deepcopy(story.setup), draws=story.draws, dice=story.dice)
    yield room
    for deed in story.deeds:
        room.now = deed.at
        try:
            room.replay(deed.action, deed.seat, deed.draws, deed.dice)
        except Refusal as refusal:
            raise _Illegal(f"The twist made {deed} illegal: {refusal.detail}") from None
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
            *(moves(view, viewer) if moves else one.moves(viewer)),
            *(guesser.action(view) for _ in range(PROBES)),
        ]:
            answers = [_answer(room, viewer, action) for room in (one, other)]
            _require_same(f"{who} learns a secret by trying {action}", *answers)


def _answer(room: Room, seat: int, action: JsonObject) -> JsonObject:
    """What an accepted action goes on to show is the game's own business."""
    try:
        room.branch().apply(action, seat=seat)
    except Refusal as refusal:
        return {"code": refusal.code, "detail": refusal.detail}
    return {"code": None}


def _require_same(complaint: str, one: JsonObject, other: JsonObject) -> None:
    for name in one | other:
        mine, theirs = one.get(name), other.get(name)
        require(mine == theirs, f"{complaint}: `{name}` is {mine} in one game and {theirs} in its twin.")
