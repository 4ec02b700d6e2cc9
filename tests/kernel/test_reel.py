import msgspec
from hypothesis import given
from hypothesis import strategies as st

from tests.support.reels import apply
from toadstool.kernel.reel import changes

values = st.recursive(
    st.none() | st.integers(0, 2),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=10,
)


def edits(before, after):
    return msgspec.to_builtins(list(changes(before, after, [])))


@given(values, values)
def test_the_changes_turn_one_value_into_the_other(before, after):
    assert apply(before, edits(before, after)) == after


def test_one_guest_leaving_a_crowd_is_one_change():
    crowd = [{"id": number} for number in range(100)]
    assert edits(crowd, crowd[:7] + crowd[8:]) == [{"op": "remove", "path": [7]}]
