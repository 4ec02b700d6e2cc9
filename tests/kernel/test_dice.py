"""Shuffles, samples and rolls are fair, take few draws, and are what docs/log.md says."""

import hmac
from collections import Counter

import pytest

from toadstool.kernel.chance import SEED_DRAWS, Dice


def test_a_shuffle_is_what_the_log_format_fixes():
    seed = b"".join(draw.to_bytes(6, "big") for draw in (1, 2, 3, 4, 5))
    stream = b"".join(hmac.digest(seed, b"%d" % block, "sha256") for block in range(14))
    words = [int.from_bytes(stream[start : start + 8], "big") for start in range(0, len(stream), 8)]
    deck = list(range(52))
    for place in range(52):
        other = place + words[place] % (52 - place)
        deck[place], deck[other] = deck[other], deck[place]

    dice = Dice.recorded([1, 2, 3, 4, 5])
    assert dice.shuffle(range(52)) == deck
    assert dice.roll(20) == 1 + words[52] % 20


def test_any_number_of_decks_takes_one_seed():
    dice = Dice.from_secret(b"decks")
    first, second = dice.shuffle(range(104)), dice.shuffle(range(104))
    assert first != second
    assert sorted(first) == sorted(second) == list(range(104))
    assert len(set(dice.sample(range(52), 15))) == 15
    assert len(dice.drawn) == SEED_DRAWS


def test_every_order_is_as_likely():
    orders = Counter(tuple(Dice.from_secret(b"%d" % game).shuffle("abcd")) for game in range(4800))
    assert len(orders) == 24
    assert sum((count - 200) ** 2 / 200 for count in orders.values()) < 49.7  # chi-squared, p = 0.001


def test_a_die_that_does_not_divide_the_word_is_still_fair():
    dice, third = Dice.from_secret(b"bias"), 2**62
    low = sum(dice.roll(3 * third) <= third for _ in range(3000))
    assert 900 < low < 1100  # a plain remainder would give 1,500


def test_mistakes_are_named():
    dice = Dice.from_secret(b"")
    with pytest.raises(TypeError, match="sorted"):
        dice.shuffle({"a", "b"})
    with pytest.raises(ValueError, match="3 of 2"):
        dice.sample("ab", 3)
    with pytest.raises(ValueError, match="sides"):
        dice.roll(0)
