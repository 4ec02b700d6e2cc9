"""What is wrong with a file is said in a player's words."""

from datetime import date
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Meta, Struct

from toadstool.kernel.refusal import Invalid
from toadstool.kernel.shapes import parse_json, read


class Pet(Struct, forbid_unknown_fields=True):
    legs: Annotated[int, Meta(ge=0, lt=9)]


class Home(Struct, forbid_unknown_fields=True):
    pets: Annotated[tuple[Pet, ...], Meta(max_length=2)] = ()
    name: Annotated[str, Meta(min_length=1, max_length=5)] | None = None
    size: Literal["big", "small"] = "big"
    spot: tuple[int, int] = (0, 0)
    built: date | None = None
    warm: bool = False


def complaint(call, *arguments):
    with pytest.raises(Invalid) as caught:
        call(*arguments)
    return caught.value.detail.partition(": ")[2]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[1,\n 2,\n]", "remove the comma after the last item at line 2, column 3."),
        ('{"a": 1, }', "remove the comma after the last item at column 8."),
        ("[1 2]", "a comma or a closing bracket is missing at column 4."),
        ('{"a" 1}', "a colon is missing at column 6."),
        ("{a: 1}", "a name in double quotes should come at column 2."),
        ("[frog]", "put double quotes around the word at column 2."),
        ("[“a”]", 'change curly quotes to straight ones (") at column 2.'),
        ("{'a': 1}", 'use double quotes (") in place of single ones at column 2.'),
        ("[1] // one", "remove the comment at column 5."),
        ('["a]', 'a closing quote (") is missing from the text that starts at column 2.'),
        ('["C:\\x"]', "a backslash in text must be written twice at column 5."),
        ("```json\n[]", "remove the ``` marks that came with the copied text at line 1, column 1."),
        ("[1,,2]", "',' is out of place at column 4."),
        ("[[1]", "it ends too soon at column 5."),
        ("{}}", "it should have ended, but more follows at column 3."),
    ],
)
def test_broken_json_says_what_to_mend_and_where(text, words):
    assert complaint(parse_json, text) == words


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ([], "it must be an object in { }, not a list of 0."),
        ({"pets": [{"legs": 4}, {"legs": 9}]}, "'legs' in pet 2 must be a whole number from 0 to 8, not 9."),
        ({"pets": [{}]}, "'legs' is missing from pet 1."),
        ({"pets": [{"leg": 1}]}, "pet 1 has the unknown key 'leg'. Did you mean 'legs'?"),
        ({"pets": [{"legs": 2}] * 3}, "'pets' must be a list of at most 2 items, not a list of 3."),
        ({"name": ""}, "'name' must be text of 1 to 5 characters, not ''."),
        ({"size": "vast"}, "'size' must be 'big' or 'small', not 'vast'."),
        ({"spot": [0, None]}, "item 2 in 'spot' must be a whole number, not null."),
        ({"built": "1/2/2031"}, "'built' must be a date written like 2031-12-31, not '1/2/2031'."),
        ({"warm": "yes"}, "'warm' must be true or false, not 'yes'."),
    ],
)
def test_a_wrong_value_says_what_belongs_there(value, words):
    assert complaint(read, value, Home, "home") == words


# The last key would pass for the end of one of msgspec's messages.
keys = st.sampled_from([*Home.__struct_fields__, "legs", "x` - at `$.pets[7]"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "big", "too long"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=2),
    max_leaves=5,
)


@given(st.dictionaries(keys, values, min_size=1, max_size=2))
def test_no_complaint_speaks_parser(value):
    try:
        read(value, Home, "home")
    except Invalid as refusal:
        assert not any(word in refusal.detail for word in ("Expected", "`int", "Object", "enum"))  # noqa: PT017
