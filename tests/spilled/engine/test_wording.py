import re
from typing import get_args

import pytest
from msgspec.structs import replace

from tests.spilled.engine.strategies import SENTENCES
from tests.spilled.engine.support import CLASSIC, WILDWOOD
from toadstool_games.spilled.engine import traits, wording
from toadstool_games.spilled.engine.display import faces
from toadstool_games.spilled.engine.wording import trait_text


@pytest.mark.parametrize("on_area", [False, True])
def test_every_trait_reads_as_a_sentence_of_its_own(on_area):
    variants = SENTENCES[on_area] + [replace(one, amount=-2) for one in SENTENCES[on_area] if one.amount]
    texts = [trait_text(variant, on_area=on_area) for variant in variants]
    assert len(set(texts)) == len(texts)
    for text in texts:
        assert re.fullmatch(r"[A-Z][a-z]*( [-+\N{MINUS SIGN}a-z0-9]+,?)+\.", text.replace(",", "")), text


def test_shipped_cards_read_well():
    classic, wildwood = faces(CLASSIC), faces(WILDWOOD)
    assert classic.critters["frog"].text == ()
    assert classic.critters["crocodile"].text == ("Gathers only while it is alone.",)
    assert classic.critters["rhino"].text == (
        "Whenever another critter enters, this critter gets +1 basket.",
    )
    assert classic.areas["jungle"].text == ("Critters gather here only with 2 or more baskets.",)
    assert wildwood.areas["peak"].text == ("Has room for only 1.", "Each critter here gathers double.")


def test_every_word_has_a_label():
    assert tuple(wording.TRIGGER_LABELS) == get_args(traits.Trigger)
    assert tuple(wording.CONDITION_LABELS) == get_args(traits.Condition)
    assert tuple(wording.TARGET_LABELS) == get_args(traits.Target)
    assert tuple(wording.EFFECT_LABELS) == get_args(traits.Effect)
