"""The check before a commit takes a short cut, and must still agree with the audit."""

from contextlib import suppress
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toadstool.kernel import chain, log
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.shapes import MAX_DEPTH, MAX_INTEGER

EDGES = [MAX_INTEGER, MAX_INTEGER + 1, -MAX_INTEGER - 1, 1.0, 1e16, 1e-7, "\0", "\1", '},{"type"', "]" * 40]
VALUES = st.recursive(
    st.sampled_from(EDGES) | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["type", "\0", "a"]), inner),
    max_leaves=4,
)


def passes(check):
    with suppress(Refusal):
        check()
        return True
    return False


def verdicts(value):
    facts = [{"type": "first"}, {"type": "found", "it": value}]
    at = log.to_timestamp(0)
    event = log.Event("room", 0, at, 0, "id", {"type": "dip"}, [], facts, None, "")
    before_commit = passes(lambda: chain.require_loggable(event, log.LOG_FORMAT))
    return before_commit, passes(lambda: chain.next_event(None, log.to_line(log.hashed(event)).encode()))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(VALUES)
def test_it_agrees_on_any_value(value):
    has_only_integers = passes(lambda: chain._require_integers([value]))
    if has_only_integers:
        assert len(set(verdicts(value))) == 1
    else:  # such an event may have no canonical form to hash
        event = log.Event("room", 0, "", 0, "id", {"type": "dip"}, [], [{"it": value}], None, "")
        assert not passes(lambda: chain.require_loggable(event, log.LOG_FORMAT))


@pytest.mark.parametrize("wrap", [lambda inner: [inner], lambda inner: {"type": inner}])
def test_it_agrees_on_the_deepest_nesting(wrap):
    depths = range(MAX_DEPTH - 5, MAX_DEPTH + 2)
    found = [verdicts(reduce(lambda inner, _: wrap(inner), range(depth), 0)) for depth in depths]
    assert set(found) == {(True, True), (False, False)}
