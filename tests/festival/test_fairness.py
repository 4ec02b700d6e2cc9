"""The odds are what the rules say, and a log proves it once the secret is out."""

import hashlib
import hmac
import math
from collections import Counter

import pytest
from msgspec.structs import replace

from tests.festival.party import Party, classic, grand
from toadstool.kernel import audit, log
from toadstool.kernel import table as tables
from toadstool.kernel.chance import Dice
from toadstool.kernel.rules import Close, Context
from toadstool.kernel.seats import Seats
from toadstool.kernel.shapes import to_json
from toadstool_festival.engine.actions import Forage, Invite
from toadstool_festival.engine.rules import RULES

SECRETS = [hashlib.sha256(word).digest() for word in (b"oak", b"pine", b"maple")]
TRIALS = 6000

each_secret = pytest.mark.parametrize("secret", SECRETS, ids=lambda secret: secret.hex()[:6])


def trials(setup, action, secret):
    """The state and facts of one action, tried over successive draws of one secret."""
    state, context = Party(setup).state, Context(0, 0, Seats(), Dice.from_secret(secret))
    return [RULES.step(state, action, context) for _ in range(TRIALS)]


def assert_share(count, total, share):
    assert abs(count - total * share) < 4 * math.sqrt(total * share * (1 - share))


def assert_uniform(values, kinds):
    counts = Counter(values)
    assert len(counts) == kinds
    for count in counts.values():
        assert_share(count, counts.total(), 1 / kinds)


@each_secret
@pytest.mark.parametrize(("setup", "action"), [(classic(), Forage()), (grand(), Forage("berry"))])
def test_half_of_forages_succeed_whatever_the_one_before_did(setup, action, secret):
    luck = [state.tally.finds for state, _ in trials(setup, action, secret)]
    assert_share(sum(luck), TRIALS, 1 / 2)
    assert_uniform(zip(luck[::2], luck[1::2], strict=True), 4)


@each_secret
@pytest.mark.parametrize("tree", range(3))
def test_hiding_places_are_uniform_and_one_find_in_five_is_poisonous(tree, secret):
    searches = [list(map(to_json, facts)) for _, facts in trials(grand(), Forage(tree=tree), secret)]
    assert_uniform((search["hiding_place"] for search, _ in searches), 3)
    finds = [result["food"] for _, result in searches if result["type"] == "found"]
    assert_share(len(finds), TRIALS, 1 / 3)
    assert_share(finds.count("poisonous"), len(finds), 1 / 5)


@each_secret
def test_random_names_and_tastes_are_uniform_and_independent(secret):
    guests = [state.guests[1] for state, _ in trials(grand(), Invite(), secret)]
    assert_uniform(((guest.name, guest.likes) for guest in guests), 9)


def record(actions):
    table, opening = tables.create("room", RULES, classic(), secret=SECRETS[0], at=0)
    events = [opening]
    for number, action in enumerate(actions):
        table, event = tables.decide(table, 0, action, action_id=f"a{number}", secret=SECRETS[0], at=0)
        events.append(event)
    return events


def verdict_of(events):
    return audit.verify((log.to_line(event).encode() for event in events), {RULES.version: RULES})


def rehashed(events):
    chain = [events[0]]
    for event in events[1:]:
        chain.append(log.hashed(replace(event, prev=chain[-1].hash)))
    return chain


def test_draws_are_those_that_the_published_recipe_gives():
    events = record([Forage(), Invite(), Forage(), Close()])
    secret = bytes.fromhex(events[-1].action["secret"])
    expected = [int(hmac.new(secret, b"%d" % n, "sha256").hexdigest()[:12], 16) for n in range(3)]
    assert [draw for event in events for draw in event.draws] == expected
    assert events[0].action["commitment"] == hashlib.sha256(secret).hexdigest()


def test_a_miss_forged_into_a_find_passes_while_open_and_is_caught_once_closed():
    events = record([*[Forage()] * 8, Close()])
    assert (verdict_of(events).sound, verdict_of(events).draws) == (True, "checked")

    miss = next(event for event in events if event.facts and event.facts[0]["type"] == "missed")
    events[miss.seq] = replace(miss, draws=[0], facts=[{"type": "found", "food": "mushroom"}])
    forged = rehashed(events)

    still_open, closed = verdict_of(forged[:-1]), verdict_of(forged)
    assert (still_open.sound, still_open.draws) == (True, "sealed")
    assert (closed.sound, closed.line) == (False, miss.seq + 1)
    assert "revealed secret" in closed.reason


def test_a_false_find_on_an_honest_draw_is_caught_even_while_open():
    events = record([Forage()] * 8)
    miss = next(event for event in events if event.facts and event.facts[0]["type"] == "missed")
    events[miss.seq] = replace(miss, facts=[{"type": "found", "food": "mushroom"}])
    assert verdict_of(rehashed(events)).line == miss.seq + 1
