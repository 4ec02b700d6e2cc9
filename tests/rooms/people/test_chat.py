"""What a message may hold."""

import pytest

from tests.support.bot import ok


@pytest.mark.parametrize("gap", ["\t", "\n", "\r\n"])
def test_a_tab_or_a_line_break_becomes_a_space(server, gap):
    ann = server.guest("Ann")
    room = ann.create("festival")
    message = ok(ann.post(f"rooms/{room['id']}/chat", {"text": f"feed{gap}Ivy{gap}"}))
    assert message["text"] == "feed Ivy"
