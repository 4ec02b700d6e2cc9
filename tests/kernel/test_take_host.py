"""Replacing an absent host, as far as the log can show it."""

import msgspec

from tests.kernel.test_table import CLOSE, DIP, LEAVE, refusal, seated
from tests.support.logs import rehash, to_file
from toadstool.kernel.audit import verify
from toadstool.kernel.table import MAX_EVENTS
from toadstool_games.rooms import registry

TAKE_HOST = {"type": "take_host"}


def audit(events):
    return verify(to_file(events).split(b"\n"), registry.rulebooks())


def test_a_host_is_replaced_only_after_a_minute_without_an_event_of_theirs():
    game = seated(3)
    last = game.act(0, DIP, at=10_000)
    game.act(1, DIP, at=68_999)
    assert refusal(game, 2, TAKE_HOST) == "host_is_there"
    assert refusal(game, 0, TAKE_HOST) == "already_host"
    assert refusal(game, 5, TAKE_HOST) == "no_seat"

    game.act(2, TAKE_HOST, at=70_000)
    assert (game.table.view()["host"], game.table.view()["seats"]) == (2, [2, 1, 0])
    assert refusal(game, 1, TAKE_HOST) == "host_is_there"
    assert refusal(game, 0, CLOSE) == "host_only"
    game.act(2, LEAVE)
    assert game.table.view()["host"] == 1
    assert audit(game.log()).sound

    forged = game.log()
    forged[last.seq]["at"] = forged[last.seq + 1]["at"]
    verdict = audit(rehash(forged))
    assert (verdict.sound, verdict.line) == (False, last.seq + 3)


def test_a_full_log_can_be_closed_without_its_host_and_a_closed_room_can_change_hands():
    game = seated(2)
    game.table = msgspec.structs.replace(game.table, seq=MAX_EVENTS - 1)
    game.act(1, TAKE_HOST, at=100_000)
    game.act(1, CLOSE)
    game.act(0, TAKE_HOST, at=200_000)
    assert (game.table.closed, game.table.seats.host) == (True, 0)
