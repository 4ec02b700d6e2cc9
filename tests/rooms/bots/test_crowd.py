"""The crowd's seat, and what else spectators can do."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.browser.support_games import CLASSIC_DEAL, FORAGE, WINNING_LINE, play_days
from tests.support.bot import ok, refusal
from tests.support.server import eventually
from toadstool_games.rooms.bots import playing, polls
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.models import Player
from toadstool_games.rooms.moderation import players
from toadstool_games.rooms.system import clock
from toadstool_games.rooms.writing import projections


@pytest.fixture
def wait(monkeypatch):
    def wait(seconds):
        later = clock.now() + 1000 * seconds
        monkeypatch.setattr(clock, "now", lambda: later)

    return wait


def with_crowd(host, game="festival", options=None, seconds=10):
    room = host.create(game, options or {})
    ok(host.post(f"rooms/{room['id']}/crowd", {"seconds": seconds}))
    return room


def crowd(reader, room):
    return ok(reader.get(f"rooms/{room['id']}/crowd"))


def poll_now(reader, room):
    playing.take_turn(room["id"])
    return crowd(reader, room)["poll"]


def vote(voter, room, poll, index=0):
    ballot = {"round": poll["round"], "option": poll["options"][index]["key"]}
    return voter.post(f"rooms/{room['id']}/votes", ballot)


def crowds_moves(reader, room):
    return [event["action"] for event in reader.log(room) if event["seat"] == 1][1:]


def test_the_most_votes_win_when_time_is_up_and_only_that_is_logged(ann, guest, wait):
    room, (bo, cy, di) = with_crowd(ann, "spilled", CLASSIC_DEAL), map(guest, ["Bo", "Cy", "Di"])
    assert poll_now(bo, room) is None
    play_days(ann, room, WINNING_LINE[:1])
    poll = poll_now(bo, room)
    assert refusal(vote(ann, room, poll)) == (403, "seated")
    wait(30)
    assert not playing.take_turn(room["id"])  # the first vote starts the clock
    for voter, index in [(bo, 0), (cy, 0), (di, 5), (di, 5), (cy, 5)]:
        ok(vote(voter, room, poll, index))
    ann.play(room, {"type": "suggest", "turn": 1, "area": 1})
    projections.rebuild(room["id"])
    assert [option["votes"] for option in poll_now(bo, room)["options"]] == [1, 0, 0, 0, 0, 2]
    assert crowd(cy, room)["vote"] == poll["options"][5]["key"]

    wait(10)
    assert refusal(vote(bo, room, poll, 5)) == (409, "poll_closed")
    assert playing.polls_due(clock.now()) == [(clock.now(), room["id"])]
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(playing.take_turn, [room["id"]] * 4))
    assert crowds_moves(bo, room) == [{"type": "play", "turn": 1, "critter": 1, "area": 2}]
    assert refusal(vote(bo, room, poll)) == (409, "no_poll")


def test_a_worker_that_dies_after_the_move_does_not_cause_a_second(ann, guest, wait, monkeypatch):
    def dying(*arguments, submit=polls.submit):
        submit(*arguments)
        raise Unavailable("unavailable", "Gone.")

    room, bo = with_crowd(ann), guest("Bo")
    poll = poll_now(bo, room)
    ok(vote(bo, room, poll))
    ann.play(room, FORAGE)  # the vote stands, as its move is still on offer
    wait(10)
    with monkeypatch.context() as faulty:
        faulty.setattr(polls, "submit", dying)
        with pytest.raises(Unavailable):
            playing.take_turn(room["id"])
    following = poll_now(bo, room)
    assert crowds_moves(bo, room) == [FORAGE]
    assert (following["round"], following["closes_at"]) == (3, None)
    assert refusal(vote(bo, room, poll)) == (409, "poll_closed")


def test_a_tie_goes_to_the_first_vote_and_an_erased_voter_has_none(ann, guest, wait):
    room, (bo, cy, di) = with_crowd(ann, options={"preset": "grand"}), map(guest, ["Bo", "Cy", "Di"])
    poll = poll_now(bo, room)
    for voter, index in [(di, 0), (bo, 2), (cy, 1)]:
        ok(vote(voter, room, poll, index))
    di.http.delete("account").raise_for_status()
    wait(10)
    playing.take_turn(room["id"])
    assert crowds_moves(bo, room) == [{"type": "forage", "tree": 2}]


@pytest.mark.parametrize("mode", ["turns", "split", "vote", "free"])
def test_the_crowd_can_play_its_part_in_every_mode(ann, guest, wait, mode):
    room, bo = with_crowd(ann, "spilled", CLASSIC_DEAL | {"mode": mode}), guest("Bo")
    while (state := ann.state(room))["status"] == "playing":
        if poll := poll_now(bo, room):
            ok(vote(bo, room, poll))
            wait(10)
            playing.take_turn(room["id"])
            assert ann.log(room)[-1]["seat"] == 1
        else:
            play_days(ann, room, state["moves"][:1])
    assert crowds_moves(bo, room)


def test_a_crowd_that_was_played_past_can_vote_itself_back(ann, guest, wait):
    room = with_crowd(ann, "spilled", CLASSIC_DEAL)
    play_days(ann, room, WINNING_LINE[:1])
    wait(61)
    play_days(ann, room, WINNING_LINE[1:2])
    assert [option["label"] for option in poll_now(ann, room)["options"]] == ["Rejoin the game"]


@pytest.mark.parametrize(
    ("game", "visibility", "words"),
    [("pockets", "public", "second tab"), ("dip", "public", "Lucky Dip"), ("festival", "private", "private")],
)
def test_a_game_that_cannot_have_a_crowd_says_why(ann, game, visibility, words):
    room = ann.create(game, visibility=visibility)
    assert words in crowd(ann, room)["refusal"]["detail"]
    assert refusal(ann.post(f"rooms/{room['id']}/crowd", {})) == (409, "no_crowd")


def test_the_host_gives_one_seat_however_often_they_press_and_can_take_it_back(ann, guest):
    room, bo = ann.create("festival"), guest("Bo")
    path = f"rooms/{room['id']}/crowd"
    assert refusal(ann.post(path, {"seconds": 4})) == (400, "bad_request")
    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(ann.post, [path] * 4))
    assert ann.state(room)["seats"] == [0, 1]
    bo.join(room)
    assert refusal(bo.post(path, {})) == (409, "host_only")

    assert poll_now(ann, room)["seconds"] == 20
    ann.play(room, {"type": "remove", "seat": 1})
    assert poll_now(ann, room) is None
    assert ok(ann.post(path, {"seconds": 40})) == {"seat": 1}
    assert poll_now(ann, room)["seconds"] == 40


@pytest.mark.parametrize(("options", "seats"), [({}, [0, 1]), ({"mode": "hands"}, [0])])
def test_the_crowd_comes_along_to_any_game_without_secrets(ann, options, seats):
    room = with_crowd(ann, "spilled", CLASSIC_DEAL | {"mode": "free"})
    play_days(ann, room, WINNING_LINE)
    assert ok(ann.post(f"rooms/{room['id']}/rematch", {"options": options}))["state"]["seats"] == seats


@pytest.mark.parametrize(("action", "code"), [(players.mute, "muted"), (players.ban, "banned")])
def test_a_muted_or_banned_spectator_neither_reacts_nor_votes(ann, guest, action, code):
    room, bo = with_crowd(ann), guest("Bo")
    poll = poll_now(bo, room)
    action("admin", Player.objects.get(name="Bo"), "a day", "spam")
    assert refusal(bo.post(f"rooms/{room['id']}/reactions", {"reaction": "wow"})) == (403, code)
    assert refusal(vote(bo, room, poll)) == (403, code)


def test_somebody_whom_the_host_removed_neither_reacts_nor_votes(ann, guest):
    room, rex = with_crowd(ann), guest("Rex")
    rex.join(room)
    ann.play(room, {"type": "remove", "seat": 2})
    assert refusal(rex.post(f"rooms/{room['id']}/reactions", {"reaction": "wow"})) == (403, "shut_out")
    assert refusal(vote(rex, room, poll_now(rex, room))) == (403, "shut_out")


def test_spectators_react_within_a_limit(ann, guest, stranger, settings):
    settings.RATE_LIMITS = True
    path, wow, bo = f"rooms/{ann.create('dip')['id']}/reactions", {"reaction": "wow"}, guest("Bo")
    assert [each.post(path, wow).status_code for each in (ann, stranger)] == [403, 401]
    assert refusal(bo.post(path, {"reaction": "<b>"})) == (400, "bad_request")
    assert [bo.post(path, wow).status_code for _ in range(11)] == [200] * 10 + [429]


def test_a_vote_outlasts_its_worker_and_another_plays_it_once(start_server):
    first = start_server()
    second = start_server(beside=first)
    ann, bo = second.guest("Ann"), first.guest("Bo")
    room = with_crowd(ann, seconds=5)
    with ann.socket(room) as socket:
        ok(vote(bo, room, eventually(lambda: crowd(bo, room)["poll"])))
        first.kill()
        eventually(lambda: (poll := socket.next("poll")["poll"]) and poll["options"][0]["votes"] == 1)
        assert socket.next("event")["event"]["action"] == FORAGE
    eventually(lambda: crowd(ann, room)["poll"]["round"] == 2)
    assert crowds_moves(ann, room) == [FORAGE]
