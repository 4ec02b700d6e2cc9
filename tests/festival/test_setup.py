"""A setup may come from a stranger's log."""

import pytest

from tests.festival.party import FEATURES, SPECIES, Party, classic, grand, odds, only, someone, spread
from toadstool.kernel.refusal import Invalid

FOX = someone("Rex", species="fox")


@pytest.mark.parametrize(
    ("setup", "complaint"),
    [
        ({}, "is missing"),
        (classic(surprise=1), "unknown key"),
        (classic(*[someone("Ann")] * 101), "guests"),
        (classic(someone("Ann", 4)), "satisfaction"),
        (classic(someone("")), "blank"),
        (classic(someone("a" * 41)), "40"),
        (classic(names=["a\tb"]), "control"),
        (classic(names=[]), "pool"),
        (classic(names=["Ann"] * 501), "names"),
        (classic(odds=odds(mushroom=(1, 0))), "out_of"),
        (classic(odds=odds(berry=(3, 2))), "better than certain"),
        (classic(table=spread(-1)), "mushrooms"),
        (classic(table=spread(2**53)), "at most 999"),
        (classic(table=spread(berries=1)), "berries are off"),
        (classic(table=spread(poisonous=1)), "poison is off"),
        (classic(features=only("tastes")), "need berries"),
        (classic(features=only("pets")), "need animals"),
        (classic(features=only("animals")), "one species"),
        (classic(FOX, species=SPECIES), "animals are off"),
        (classic(someone("Ann", likes="berries")), "tastes are off"),
        (grand(someone("Ann", pet=2), FOX, features=only(*set(FEATURES) - {"pets"})), "pets are off"),
        (grand(species=SPECIES * 2), "same key"),
        (grand(someone("Rex", species="yeti")), "unknown species"),
        (grand(FOX | {"likes": "both"}), "taste of its species"),
        (grand(FOX | {"pet": 2}, FOX), "only a friend"),
        (grand(someone("Ann", pet=1)), "must be an animal"),
        (grand(someone("Ann", pet=0), FOX), "must be an animal"),
        (grand(someone("Ann", pet=3), FOX), "must be an animal"),
        (grand(someone("Ann", pet=3), someone("Bo", pet=3), FOX), "only one friend"),
        (grand(someone("Ann"), forages=0), "forages"),
        (grand(someone("Ann", 3), forages=5), "not yet content"),
        (grand(forages=5), "not yet content"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_setup_is_refused_with_its_cause(setup, complaint):
    with pytest.raises(Invalid, match=complaint):
        Party(setup)
