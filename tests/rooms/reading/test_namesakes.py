import pytest
from hypothesis import given
from hypothesis import strategies as st

from toadstool_games.rooms.reading.namesakes import told_apart


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ann", "Ann"),
        ("Ann", "ANN"),
        ("Ann", "\N{CYRILLIC CAPITAL LETTER A}nn"),
        ("Ann", "\N{FULLWIDTH LATIN CAPITAL LETTER A}n\u200dn"),
        ("Ian", "lan"),
        ("Tom", "T0rn"),
        ("Юля", "юля"),
        ("عل\N{ARABIC LETTER FARSI YEH}", "عل\N{ARABIC LETTER ALEF MAKSURA}"),
    ],
)
def test_names_that_look_alike_are_numbered(first, second):
    assert told_apart([first, "Anna", second]) == [f"{first} (1)", "Anna", f"{second} (2)"]


@given(st.lists(st.sampled_from(["Ann", "ann", "Ann (1)", "Ann (2)", "Ann(2)", "Ann (2) (1)"]), max_size=8))
def test_no_typed_name_can_pass_for_a_numbered_one(typed):
    labels = told_apart(typed)
    assert len({label.lower().replace(" ", "") for label in labels}) == len(typed)
