from tests.browser.support_games import CLASSIC_DEAL, WINNING_LINE, play_days
from tests.support.bot import ok, refusal
from toadstool_games.rooms.writing import projections

OFFER = {"type": "offer_meter"}


def meter(reader, room, query=""):
    return reader.get(f"spilled/rooms/{room['id']}/meter{query}")


def standing(player, room):
    return ok(player.get(f"rooms/{room['id']}/standing"))


def test_the_meter_counts_as_the_post_mortem_does_and_costs_the_clean_win(guest):
    ann, bo = guest("Ann"), guest("Bo")
    room = ann.create("spilled", CLASSIC_DEAL)
    assert refusal(meter(bo, room)) == (409, "no_meter")
    ann.play(room, OFFER)
    play_days(ann, room, WINNING_LINE)

    days = ok(ann.get(f"spilled/rooms/{room['id']}/postmortem"))["days"]
    counts = [day["winning_lines"] for day in days]
    assert ok(meter(bo, room, "?at=3"))["mornings"] == counts[:3]
    assert ok(meter(bo, room))["mornings"] == counts
    projections.rebuild(room["id"])
    assert standing(ann, room) == {"result": "won", "practice": False, "clean": False}
    assert standing(bo, bo.create("spilled", CLASSIC_DEAL))["practice"]


def test_only_the_host_of_a_running_puzzle_offers_it(guest):
    ann, bo = guest("Ann"), guest("Bo")
    room = ann.create("spilled", CLASSIC_DEAL | {"mode": "free"})
    bo.join(room)
    assert refusal(bo.act(room, OFFER)) == (409, "host_only")
    play_days(ann, room, WINNING_LINE)
    assert refusal(ann.act(room, OFFER)) == (409, "game_over")
    assert standing(ann, room)["clean"]
    assert refusal(meter(bo, ann.create("spilled", {"mode": "hands"}))) == (409, "no_meter")
