from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.spilled.support import lobby, play
from tests.spilled.trail.support import lose, win
from tests.support.bot import ok, refusal
from toadstool_games.rooms.people import accounts, identity
from toadstool_games.spilled.content import shipped
from toadstool_games.spilled.puzzles.solver import Solver
from toadstool_games.spilled.trail import endgames
from toadstool_games.spilled.trail.problems import greed_wins


def go_on(bot):
    return ok(bot.post("spilled/run"))


def score(bot):
    run = ok(bot.get("spilled/run"))
    return run["solved"], run["best"]


def test_each_rung_deals_a_harder_position_with_few_winning_moves():
    chances = []
    for rung in endgames.RUNGS:
        board = endgames.deal(shipped.pack("classic").cards, rung.first, "seed").board()
        assert 1 <= sum(map(bool, Solver().count_moves(board).values())) <= 2
        assert rung.first == 1 or not greed_wins(board)
        chances.append(endgames.chance(board, Solver()))
    assert chances == sorted(set(chances), reverse=True)


def test_a_run_goes_on_until_its_first_miss_and_keeps_the_best(guest, stranger):
    ann = guest()
    assert score(stranger) == (0, 0)
    for number in (1, 2):
        room = go_on(ann)
        assert (room["state"]["run"], go_on(ann)["id"]) == (number, room["id"])
        win(ann, room)
        assert score(ann) == (number, number)

    room = go_on(ann)
    lose(ann, room)
    assert ok(ann.get("spilled/run")) == {
        "solved": 0,
        "best": 2,
        "room": None,
        "missed": room["id"],
        "last": 2,
    }
    assert ok(ann.get(f"spilled/rooms/{room['id']}/postmortem"))["why"]["text"]

    # Winning it as practice does not mend the run.
    ann.play(room, {"type": "rewind", "turn": ann.state(room)["turn"], "day": 6})
    assert score(ann) == (0, 2)
    win(ann, room)
    assert (score(ann), go_on(ann)["state"]["run"]) == ((0, 2), 1)
    assert ok(ann.get(f"rooms/{room['id']}/audit"))["sound"]
    assert not lobby(stranger)
    assert not any(tally["played"] for tally in ok(ann.get("spilled/record"))["results"])


@pytest.mark.parametrize(
    "aid",
    [
        {"type": "hint", "turn": 1, "level": 1},
        {"type": "rewind", "turn": 1, "day": 6},
        {"type": "offer_meter"},
    ],
)
def test_a_run_has_no_help(guest, aid):
    ann = guest()
    room = go_on(ann)
    play(ann, room, room["state"]["moves"][:1])
    assert refusal(ann.act(room, aid)) == (409, "no_help")


def test_a_friend_gains_nothing_by_sitting_in_and_leaving_is_a_miss(guest):
    ann, bob = guest("Ann"), guest("Bob")
    win(ann, go_on(ann))
    room = go_on(ann)
    bob.join(room)
    ann.play(room, {"type": "leave"})
    assert score(ann) == (0, 1)
    win(bob, room)
    assert (score(ann), score(bob)) == ((0, 1), (0, 0))


def test_sitting_in_on_a_friends_first_position_leaves_your_own_run_alone(guest):
    ann, bob = guest("Ann"), guest("Bob")
    for _ in range(2):
        win(ann, go_on(ann))
    ann.join(go_on(bob))
    assert (score(ann), go_on(ann)["state"]["run"]) == ((2, 2), 3)


def test_a_fork_ends_the_run_at_once_and_winning_the_position_later_changes_nothing(guest):
    ann = guest()
    win(ann, go_on(ann))
    room = go_on(ann)
    ok(ann.post(f"rooms/{room['id']}/forks", {"at": 0}))
    assert (score(ann), ok(ann.get("spilled/run"))["missed"]) == ((0, 1), room["id"])

    win(ann, go_on(ann))
    assert score(ann) == (1, 1)
    win(ann, room)
    assert score(ann) == (1, 1)


def with_an_account(bot):
    ok(bot.post("account", {"username": "ann", "password": "damp woodland floor"}))
    return bot


def log_in(bot):
    accounts.log_in("ann", "damp woodland floor", identity.credential_for(bot.token))


@pytest.mark.parametrize("as_a_guest", [lambda bot, room: None, lose, win], ids=["opened", "lost", "won"])
def test_logging_in_leaves_the_accounts_longer_run_as_it_was(guest, as_a_guest):
    ann, phone = with_an_account(guest()), guest()
    for _ in range(2):
        win(ann, go_on(ann))
    third = go_on(ann)
    as_a_guest(phone, go_on(phone))
    log_in(phone)
    assert (score(ann), go_on(ann)["id"]) == ((2, 2), third["id"])
    win(ann, third)
    assert score(ann) == (3, 3)


def test_a_guests_longer_run_goes_first_and_the_accounts_waits_for_it_to_end(guest):
    ann, phone = with_an_account(guest()), guest()
    win(phone, go_on(phone))
    win(ann, go_on(ann))
    win(phone, go_on(phone))
    log_in(phone)
    assert score(ann) == (2, 2)
    lose(ann, go_on(ann))
    assert (score(ann), go_on(ann)["state"]["run"]) == ((1, 2), 2)


def test_two_tabs_at_once_share_one_position(server):
    ann = server.guest("Ann")
    with ThreadPoolExecutor() as tabs:
        assert len({room["id"] for room in tabs.map(go_on, [ann, ann])}) == 1
