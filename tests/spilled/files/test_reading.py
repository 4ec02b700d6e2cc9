"""Puzzle and pack files, as people save them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.spilled.engine.support import CLASSIC, CLASSIC_DEAL, ROOT, WILDWOOD, refused
from toadstool.kernel.refusal import Invalid
from toadstool.kernel.shapes import to_json
from toadstool_games.spilled.engine.art import AREA_ART, CRITTER_ART
from toadstool_games.spilled.engine.cards import Cards
from toadstool_games.spilled.files.pack_file import parse_pack, read_pack
from toadstool_games.spilled.files.puzzle_file import (
    CLASSIC_PUZZLE,
    MAX_PUZZLE_BYTES,
    parse_puzzle,
    read_puzzle,
)

TEXT = json.dumps(to_json(CLASSIC_PUZZLE), indent=2)
PACK = (ROOT / "games/spilled/content/wildwood.json").read_text()
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\r\n" + TEXT.replace("\n", "\r\n") + "\r\n\r\n",
        TEXT.upper(),
        f"[{TEXT}]",
        TEXT.replace('"frog"', '" Frog\u00a0"').replace('"type"', '" Type "'),
        TEXT.replace("20", '" 20 "').replace("21", "21.0").replace("15", '"15.0"'),
        json.dumps({"critters": CLASSIC_PUZZLE.critters}),
        json.dumps({"critters": CLASSIC_PUZZLE.critters, "locations": None}),
    ],
    ids=["plain", "crlf", "capitals", "listed", "spaces", "numbers", "no locations", "null locations"],
)
def test_a_puzzle_reads_the_same_however_it_was_saved(text, encoding):
    assert parse_puzzle(text.encode(encoding), CLASSIC) == CLASSIC_DEAL


@pytest.mark.parametrize(
    ("old", "new", "code", "saying"),
    [
        ("grizzly", "grizly", "unknown_card", r"critter 1.*Did you mean 'grizzly'\?"),
        ("canyon", "Canon", "unknown_card", r"location 2.*Did you mean 'canyon'\?"),
        ("canyon", "frog", "unknown_card", "no area called 'frog'.*beach, canyon, jungle"),
        ("locations", "location", "bad_puzzle", r"Did you mean 'locations'\?"),
        ("mushrooms", "mushroom", "bad_puzzle", r"location 1.*Did you mean 'mushrooms'\?"),
        ('"locations"', '"Critters"', "bad_puzzle", "'critters' twice"),
        ('"frog",', "", "bad_puzzle", "'critters' must list exactly 8, but lists 7"),
        ('"frog"', "7", "bad_puzzle", "critter 5 must be text, not 7"),
        *[
            (
                "20",
                number,
                "bad_puzzle",
                "'mushrooms' in location 1 must be a whole number from 1 to 999, not",
            )
            for number in ["0", "1000", "20.5", '"1.000"', '"twenty"', "true", "null", "1e999", '"\u0662"']
        ],
        ('"sheep"', '"sheep",', "bad_json", "remove the comma after the last item at line 10"),
        ("frog", "\\u0000", "bad_text", "NUL"),
    ],
)
def test_a_faulty_puzzle_names_its_fault(old, new, code, saying):
    with refused(code, saying):
        parse_puzzle(TEXT.replace(old, new).encode(), CLASSIC)


def test_no_locations_at_all_is_not_the_classic_three():
    with refused("bad_puzzle", "exactly 3, but lists 0"):
        read_puzzle({"critters": list(CLASSIC_PUZZLE.critters), "locations": []}, CLASSIC)


@pytest.mark.parametrize(
    ("data", "code", "saying"),
    [
        (b" \r\n", "bad_json", "empty"),
        (b'{"critters": ["caf\xe9"]}', "bad_json", "Save it as UTF-8"),
        (b"[]", "bad_puzzle", "object"),
        (f"[{TEXT}, {TEXT}]".encode(), "bad_json", "holds 2 puzzles"),
        (b"<!doctype html>", "bad_json", "web page"),
        (b'{"seq": 0, "hash": ""}', "bad_puzzle", "log of a game"),
        (b"[" * 5000, "too_deep", "nest"),
        (b" " * (MAX_PUZZLE_BYTES + 1), "too_large", "64 KiB"),
    ],
    ids=["blank", "latin-1", "array", "two", "page", "log", "deep", "large"],
)
def test_a_file_that_is_no_puzzle_says_why(data, code, saying):
    with refused(code, saying):
        parse_puzzle(data, CLASSIC)


keys = st.sampled_from(["critters", "locations", "areas", "type", "mushrooms", "traits", "time"]) | st.text()
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda values: st.lists(values) | st.dictionaries(keys, values),
    max_leaves=8,
)


@given(json_values)
def test_arbitrary_json_is_refused_without_a_crash(value):
    with pytest.raises(Invalid):
        read_puzzle(value, CLASSIC)
    with pytest.raises(Invalid):
        read_pack(value)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_pack_reads_the_same_however_it_was_saved(encoding):
    sloppy = PACK.replace('"night"', '" Night"').replace('"time": 3', '"TIME": "3"').replace("\n", "\r\n")
    assert to_json(parse_pack(sloppy.encode(encoding))) == json.loads(PACK)


def test_a_lessons_moves_are_read_as_leniently_as_its_cards():
    file = json.loads(PACK)
    file["lessons"][0]["moves"] = [["1", 2.0], " Wait"]
    assert read_pack(file).lessons[0].moves == ((1, 2), "wait")


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ('"night"', '"nihgt"', r"'trigger' in trait 1 in critter 3.*Did you mean 'night'\?"),
        ('"move_left"', '"swap"', "'effect' in trait 1 in critter 3: "),
        ('"room": 2', '"room": 4', "'room' in area 1 must be a whole number from 1 to 3, not 4"),
        ('"Bat"', '" ant"', "Two cards have the `name` 'ant'"),
        ('"Bat"', '"B\\nat"', "'name' in critter .* must be one line"),
        ("pack/2", "pack/3", "'format' cannot be"),
    ],
)
def test_a_faulty_pack_names_the_field(old, new, saying):
    with refused("bad_pack", saying):
        parse_pack(PACK.replace(old, new).encode())


def test_shipped_cards_have_distinct_names_and_known_art():
    cards = Cards(CLASSIC.critters + WILDWOOD.critters, CLASSIC.areas + WILDWOOD.areas)
    assert len({card.art for card in cards.critters} & set(CRITTER_ART)) == len(cards.critters) == 28
    assert {card.art for card in cards.areas} == set(AREA_ART)
