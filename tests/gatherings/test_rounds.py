"""Seating, clocks, playlists and points."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.gatherings.support import DIP, PUZZLE
from tests.spilled.support import CLASSIC_WIN, play, play_first_moves, win_with_hints
from tests.support.bot import Bot, ok, refusal
from toadstool_games.gatherings.history import seating
from toadstool_games.gatherings.writing import rounds
from toadstool_games.rooms.bots import playing
from toadstool_games.rooms.models import Room
from toadstool_games.rooms.system import clock
from toadstool_games.rooms.writing import timers

FIVE = ("Ann", "Bo", "Cy", "Di", "Ed")


def overdue():
    return [gathering_id for _, gathering_id in rounds.due(clock.now())]


@given(st.integers(1, 40), st.integers(1, 8), st.integers(1, 8), st.sets(st.integers(0, 39)))
def test_everybody_gets_one_chair_and_kept_company_stays(count, old_size, size, gone):
    before = seating.spread(range(count), old_size)
    players = [member for member in range(count + 3) if member not in gone] or [0]
    groups = seating.keep(players, size, before)

    assert max(map(len, before)) - min(map(len, before)) <= 1
    assert sorted(member for group in groups for member in group) == players
    assert all(1 <= len(group) <= size for group in groups)
    for friends in ({*group} & {*players} for group in before):
        assert len(friends) > size or any(friends <= set(group) for group in groups)


def test_two_rounds_add_up(party):
    friday = party("Ann", "Bo", "Cy")
    ann, bo, cy = friday.players
    started = friday.start(**PUZZLE)
    assert (started["round"], started["room"]) == (1, None)
    assert [table["status"] for table in started["tables"]] == ["playing"] * 3

    play(ann, friday.room(ann), CLASSIC_WIN)
    win_with_hints(bo, friday.room(bo))
    first = friday.points()
    assert 900 <= first["Ann"] <= 1000
    assert first["Ann"] > first["Bo"] == 600
    assert first["Cy"] == 0
    assert play_first_moves(cy, friday.room(cy))["status"] == "lost"
    first = friday.points()
    assert 0 < first["Cy"] < 500
    assert friday.view()["status"] == "waiting"

    friday.start()
    friday.win_dip(cy)
    ended = friday.end()
    assert [(row["name"], row["rank"]) for row in ended["standings"]] == [("Cy", 1), ("Ann", 2), ("Bo", 3)]
    assert ended["standings"][0]["rounds"] == [first["Cy"], 1000]
    assert sorted(table["status"] for table in ended["tables"]) == ["stopped", "stopped", "won"]
    assert sorted(t["status"] for t in ok(friday.get("rounds/1", cy))["tables"]) == ["lost", "won", "won"]


@pytest.mark.parametrize(
    ("game", "options", "size", "bots"),
    [
        ("spilled", {"mode": "vote", "seed": "x"}, 8, 0),
        ("spilled", {"mode": "hands"}, 3, 1),
        ("festival", {"preset": "feast"}, 2, 1),
        ("festival", {"preset": "feast"}, 1, 0),
        ("festival", {"preset": "challenge"}, 4, 0),
        ("pockets", {"players": 4}, 4, 3),
    ],
)
def test_any_game_seats_everybody_and_can_be_stopped(party, game, options, size, bots):
    friday = party(*FIVE)
    tables = friday.start(game, size, options=options)["tables"]

    assert len(tables) == -(-5 // size)
    assert sum(table["bots"] for table in tables) == bots
    assert all(player.room(friday.room(player))["seat"] is not None for player in friday.players)
    assert {table["status"] for table in friday.end()["tables"]} == {"stopped"}
    assert all(ok(friday.host.get(f"rooms/{table['room']}/audit"))["draws"] != "sealed" for table in tables)
    assert ok(friday.players[0].get("me/rooms?status=playing"))["results"] == []


@pytest.mark.parametrize(
    ("game", "options", "size", "words"),
    [
        ("spilled", {"mode": "hands"}, 1, "2 to 4"),
        ("spilled", {"mode": "hands", "seats": 2}, 3, "must be the table size"),
        ("festival", {"preset": "feast"}, 7, "1 to 6"),
        ("pockets", {"players": 2}, 3, "at most 2"),
    ],
)
def test_a_size_that_the_game_cannot_seat_is_refused_and_ends_nothing(party, game, options, size, words):
    friday = party("Ann")
    friday.start()
    reply = friday.post("rounds", {"game": game, "options": options, "table_size": size})

    assert refusal(reply) == (400, "bad_table_size")
    assert words in reply.json()["detail"]
    assert (friday.view()["round"], friday.view()["status"]) == (1, "playing")


@pytest.mark.parametrize("numbered", [{}, {"round": 1}])
def test_pressing_twice_starts_one_round(party, numbered):
    friday = party("Ann", "Bo")
    asked = {"game": "dip", "options": {}, "table_size": 1, **numbered}
    with ThreadPoolExecutor(3) as threads:
        tabs = [Bot(token=friday.host.token) for _ in range(3)]
        replies = [
            *threads.map(lambda tab: friday.post("rounds", asked, tab), tabs),
            friday.post("rounds", asked),
        ]

    assert {ok(reply)["round"] for reply in replies} == {1}


def test_seating_is_kept_or_changed(party):
    friday = party(*FIVE)
    friday.start(table_size=2)
    first = friday.groups()
    friday.start(table_size=1)
    friday.start(table_size=2, seating="kept")
    assert friday.groups() == first

    assert refusal(friday.post("seating", {"tables": [[1, 1]]})) == (400, "bad_seating")
    ok(friday.post("seating", {"tables": [[1, 5, 2], [3]]}))
    friday.start(table_size=3, seating="kept", options={"goal": 30})
    assert friday.groups() == [[1, 2, 5], [3, 4]]

    ann, left = friday.players[0], friday.room(friday.players[0])
    assert refusal(friday.post("members/3/move", {"table": 1})) == (409, "table_full")
    ok(friday.post("members/1/move", {"table": 2}))
    assert friday.groups() == [[1, 3, 4], [2, 5]]
    assert ann.get(f"rooms/{left}").status_code == 404
    friday.players[2].play(friday.room(ann), DIP)
    friday.win_dip(ann)
    assert [name for name, points in friday.points().items() if points] == ["Ann", "Cy"]


def test_a_latecomer_takes_a_bots_place_or_gets_a_table_with_the_same_deal(party):
    friday = party("Ann")
    [ann] = friday.players
    friday.start("pockets", 2)
    bo, cy = friday.let_in("Bo"), friday.let_in("Cy")
    # Pockets never gives a pocket to a second person, so there the bot stays.
    assert [table["bots"] for table in friday.view()["tables"]] == [1, 1, 1]
    assert ann.state(friday.room(ann))["pockets"] == cy.state(friday.room(cy))["pockets"]
    assert playing.take_turn(friday.room(bo))

    friday.start("spilled", 2, options={"mode": "hands"})
    di = friday.let_in("Di")
    assert [(len(table["members"]), table["bots"]) for table in friday.view()["tables"]] == [(2, 0)] * 2
    assert di.state(friday.room(di))["place"] == 1
    assert friday.view()["latest"]["sealed"]
    assert refusal(friday.post("members/4/move", {"table": 1})) == (409, "sealed")


@pytest.mark.parametrize("plan", [{}, {"game": "festival", "options": {"preset": "feast"}}])
def test_one_who_leaves_and_returns_gets_their_own_table_back(party, plan):
    friday = party("Ann", "Bo")
    ann = friday.players[0]
    friday.start(**plan)
    room = friday.room(ann)
    ok(friday.post("leave", by=ann))
    assert (friday.room(ann), friday.view()["latest"]["finished"]) == (None, 1)

    friday.join(ann)
    assert (friday.room(ann), ann.room(room)["seat"]) == (room, 0)
    assert [(table["status"], table["bots"]) for table in friday.view()["tables"]] == [("playing", 0)] * 2


def test_time_is_up_at_the_table_before_any_timer_has_noticed(party, skip):
    friday = party("Ann", "Bo")
    ann, bo = friday.players
    friday.start(**PUZZLE, seconds=60)
    rooms = [friday.room(ann), friday.room(bo)]
    play(ann, rooms[0], CLASSIC_WIN[:3])
    skip(50)
    ok(friday.post("rounds/1/clock", {"seconds": 30}))
    skip(20)
    play(ann, rooms[0], CLASSIC_WIN[3:4])
    assert overdue() == []

    skip(11)
    assert refusal(bo.act(rooms[1], {"type": "play", "turn": 0, "critter": 0, "area": 0})) == (
        409,
        "table_over",
    )
    assert overdue() == [friday.id]
    assert friday.points()["Ann"] > friday.points()["Bo"] == 0
    assert friday.view()["status"] == "waiting"


@pytest.mark.parametrize("first", ["timer", "move", "join"])
@pytest.mark.parametrize("lost", [20, 500])
def test_an_outage_is_given_back_to_the_time_limit_once(party, monkeypatch, first, lost):
    def tick(seconds):
        """The scheduler looks, and then does not for so long."""
        timers.due(moment[0])
        for gathering_id in overdue():
            rounds.move_on(gathering_id)
        moment[0] += 1000 * seconds

    moment = [clock.now()]
    monkeypatch.setattr(clock, "now", lambda: moment[0])
    friday = party("Ann")
    [ann] = friday.players
    limit, room = friday.start(**PUZZLE, seconds=30)["latest"]["ends_at"], friday.room(ann)
    tick(lost)
    if first == "move":
        play(ann, room, CLASSIC_WIN[:1])
    elif first == "join":
        friday.admit("Bo")
    tick(1)
    assert Room.objects.get(id=room).ends_at == limit + 1000 * lost
    for _ in range(28):
        tick(1)
    assert overdue() == []
    assert friday.view()["latest"]["ends_at"] == limit + 1000 * lost
    tick(1)
    assert overdue() == [friday.id]
    assert friday.view()["status"] == "waiting"
    assert friday.audited()["rounds"] == 1


def test_a_bot_that_is_too_late_says_nothing_of_it(party, skip, caplog):
    friday = party("Ann")
    [table] = friday.start("pockets", 2, seconds=5)["tables"]
    skip(6)
    assert not playing.take_turn(table["room"])
    assert not caplog.records


def test_a_playlist_is_checked_at_once_and_plays_on_without_its_host(party, skip):
    friday = party("Ann")
    [ann] = friday.players
    wrong = friday.post("playlist", {"rounds": [{"game": "dip"}, {"game": "dip", "options": {"goal": 0}}]})
    assert wrong.json()["detail"].startswith("Round 2 of the playlist")

    ok(friday.post("playlist", {"rounds": [{"game": "dip"}, PUZZLE, {"game": "dip"}], "break_seconds": 10}))
    assert ok(friday.post("rounds"))["queued"] == 2
    friday.win_dip(ann)
    rounds.move_on(friday.id)
    assert friday.view(ann)["round"] == 1

    skip(11)
    for gathering_id in overdue() * 2:
        rounds.move_on(gathering_id)
    seen = friday.view(ann)
    assert (seen["round"], seen["latest"]["game"], seen["queued"]) == (2, "spilled", 1)
    assert seen["latest"].pop("variant") == "puzzle"
    assert "puzzle" not in str(seen)


def test_the_host_sees_who_is_stuck_and_the_move_that_most_got_wrong(party, skip):
    friday = party("Ann", "Bo", "Cy", "Di")
    ann, bo, cy, di = friday.players
    friday.start(**PUZZLE)
    play(ann, friday.room(ann), CLASSIC_WIN)
    for player in bo, cy:
        play_first_moves(player, friday.room(player))
    assert ok(friday.get("desk"))["stuck"] == []

    skip(70)
    [stuck] = ok(friday.get("desk"))["stuck"]
    assert (stuck["away"], stuck["room"]) == ([4], friday.room(di))
    pitfall = ok(friday.get("rounds/1/pitfall"))["pitfall"]
    review = ok(bo.get(f"spilled/rooms/{friday.room(bo)}/postmortem"))
    assert set(pitfall["rooms"]) == {friday.room(bo), friday.room(cy)}
    assert pitfall["mistake"].startswith(f"Day {review['losing_day']}: ")
    assert pitfall["seq"] == review["losing_day"] - 1


def test_a_sandbox_scores_its_meals(party):
    friday = party("Ann")
    [ann] = friday.players
    friday.start("festival")
    room = friday.room(ann)
    while not ann.state(room)["table"]["mushrooms"]:
        ann.play(room, {"type": "forage"})
    hungry = next(guest for guest in ann.state(room)["guests"] if guest["satisfaction"] < 3)
    ann.play(room, {"type": "feed", "guest": hungry["id"]})
    ok(friday.post("close"))

    assert friday.points() == {"Ann": 10}
    assert refusal(ann.act(room, {"type": "forage"})) == (409, "table_over")
    assert refusal(friday.post("rounds", {"game": "dip"})) == (409, "closed")
