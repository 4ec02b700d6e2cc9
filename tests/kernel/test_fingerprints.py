"""A stored room opens only if its fingerprint holds, so one must never differ without a reason."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.logs import Game
from toadstool.kernel import fingerprints
from toadstool.kernel.audit import Audit
from toadstool.kernel.chain import split_lines
from toadstool_games.rooms import registry

GOLDEN = Path(__file__).parents[1] / "golden"


class Box(msgspec.Struct, frozen=True):
    inside: Any


@dataclass
class Crate:
    inside: Any


def contradicts(then, now):
    table = Game().table
    return fingerprints.contradicts(fingerprints.of(replace(table, state=then)), replace(table, state=now))


@pytest.mark.parametrize(
    "holding",
    [
        Box,
        Crate,
        lambda value: value,
        lambda value: {"scores": value},
        lambda value: Box({(0, 0): value}),
        lambda value: Box([{1: value}]),
    ],
    ids=["struct", "dataclass", "tuple", "dict", "keys that are pairs", "keys that are numbers"],
)
def test_another_value_is_noticed_however_the_state_is_kept(holding):
    assert contradicts(holding((1, 0)), holding((0, 1)))
    assert not contradicts(holding((1, 0)), holding((1, 0)))


@pytest.mark.parametrize(
    ("then", "now"),
    [
        (Box({7, 15}), Box({15, 7})),
        (Box({1: 0, 2: 0}), Box({2: 0, 1: 0})),
        (Box([{1: 0, 2: 0}]), Box([{2: 0, 1: 0}])),
        (Box({frozenset("a"): 0, frozenset("b"): 0}), Box({frozenset("b"): 0, frozenset("a"): 0})),
        ({"scores": 1}, {"scores": 1, "last": 0}),
        ((1, 2), (1, 2, 0)),
    ],
    ids=["set", "dict", "inner dict", "sets as keys", "a new key", "a new part"],
)
def test_neither_order_nor_a_new_field_counts(then, now):
    assert not contradicts(then, now)


def test_an_upgrade_that_changes_the_encoding_refuses_no_room(monkeypatch):
    table = replace(Game().table, state=Box([{10: 0, 9: 0}]))
    kept, encode = fingerprints.of(table), msgspec.msgpack.encode
    # As if msgspec had learnt to take keys that are numbers.
    monkeypatch.setattr(msgspec.msgpack, "encode", lambda value, order=None: encode(value))
    monkeypatch.setattr(fingerprints, "_layout", fingerprints._layout.__wrapped__)
    assert fingerprints.of(table)[16:] != kept[16:]
    assert not fingerprints.contradicts(kept, table)


@pytest.mark.parametrize(("name", "kept"), json.loads((GOLDEN / "fingerprints.json").read_text()).items())
def test_this_release_opens_rooms_with_an_earlier_ones_fingerprints(name, kept):
    """If this fails, a state has other values in the same fields. Renaming the field would make it safe."""
    *_, (_, table) = Audit(registry.rulebooks()).run(split_lines([(GOLDEN / f"{name}.jsonl").read_bytes()]))
    assert not fingerprints.contradicts(kept, table)


class Heap:
    acorns = 0


class Counted(msgspec.Struct, frozen=True):
    counts: tuple[int, ...]


class Holder(msgspec.Struct, frozen=True):
    heaps: tuple[Heap | None, ...]


class Loose(msgspec.Struct, eq=False):
    count: int


class Nest(msgspec.Struct, frozen=True):
    loose: Loose


@pytest.mark.parametrize(
    ("state", "change"),
    [
        (Counted((1,)), lambda state: msgspec.structs.force_setattr(state, "counts", (2,))),
        (Counted([1]), lambda state: state.counts.append(2)),
        (Box(Loose(1)), lambda state: setattr(state.inside, "count", 2)),
        (Nest(Loose(1)), lambda state: setattr(state.loose, "count", 2)),
        (Crate({"a": 1}), lambda state: state.inside.clear()),
    ],
)
def test_a_checksum_shows_a_change_in_place(state, change):
    before = fingerprints.checksum(state)
    assert fingerprints.checksum(state) == before
    change(state)
    assert fingerprints.checksum(state) != before


@pytest.mark.parametrize("state", [Heap(), Box(Heap()), Holder((Heap(),))])
def test_there_is_no_checksum_of_an_object_whose_hash_ignores_its_contents(state):
    assert fingerprints.checksum(state) is None
