import hashlib
import hmac

import pytest
import rfc8785
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support.logs import SECRET, Game, hash_of
from toadstool.kernel import log
from toadstool.kernel.refusal import Invalid
from toadstool.kernel.shapes import MAX_INTEGER, clean_text, parse_json

json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-MAX_INTEGER, MAX_INTEGER) | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=4),
    max_leaves=12,
)


@given(json_values)
@example({"\U0001f344": 1, "\ufb33": 2})  # UTF-16 and UTF-8 order these differently
@example({"".join(map(chr, range(128))): "\u2028"})
@example("".join(map(chr, range(128))))
def test_canonical_json_is_rfc_8785(value):
    assert log.canonical(value) == rfc8785.dumps(value)


def test_events_form_a_chain():
    game = Game()
    game.act(1, {"type": "join"})
    game.act(1, {"type": "dip"})
    events = game.log()

    assert list(events[0]) == ["room", "seq", "at", "seat", "id", "action", "draws", "facts", "prev", "hash"]
    assert [event["seq"] for event in events] == [0, 1, 2]
    assert [event["hash"] for event in events] == [hash_of(event) for event in events]
    assert [event["prev"] for event in events] == [None, events[0]["hash"], events[1]["hash"]]
    assert events[2]["at"] == "1970-01-01T00:00:03.000Z"
    assert events[0]["action"] == {
        "type": "create",
        "format": "toadstool-log/1",
        "rules": "dip/1",
        "commitment": hashlib.sha256(SECRET).hexdigest(),
        "setup": {"goal": 1000},
    }


def test_draws_are_numbered_through_the_room_and_closing_reveals_the_secret():
    game = Game()
    draws = [draw for _ in range(12) for draw in game.act(0, {"type": "dip"}).draws]
    closing = game.act(0, {"type": "close", "secret": "a client cannot choose it"})

    digests = [hmac.new(SECRET, str(n).encode(), hashlib.sha256).digest() for n in range(12)]
    assert draws == [int.from_bytes(digest[:6], "big") for digest in digests]
    assert closing.action == {"type": "close", "secret": SECRET.hex()}


def test_time_never_runs_backwards():
    game = Game()
    assert game.act(0, {"type": "dip"}, at=5).at == game.events[0].at


def test_only_validated_fields_enter_the_log():
    assert Game().act(0, {"type": "dip", "note": "hello", "answer": 1}).action == {"type": "dip"}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (b"{", "bad_json"),
        (b"\xff", "bad_json"),
        (b'{"a": NaN}', "bad_json"),
        (b'{"a": 1, "a": 2}', "bad_json"),
        (b"1" * 5000, "bad_json"),
        (b'"\\u0000"', "bad_text"),
        (b'{"\\ud83c": 1}', "bad_text"),
        (b"[" * 33 + b"]" * 33, "too_deep"),
        (b"[" * 60_000, "too_deep"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_unsafe_json_is_refused(text, code):
    with pytest.raises(Invalid) as refusal:
        parse_json(text)
    assert refusal.value.code == code


def test_names_are_measured_in_code_points():
    assert clean_text(" " + "🍄" * 40 + " ") == "🍄" * 40
    with pytest.raises(Invalid, match="at most 40"):
        clean_text("🍄" * 41)
    with pytest.raises(Invalid, match="control"):
        clean_text("two\nlines")
