import pytest

from tests.spilled.support import CLASSIC, CLASSIC_WIN, GAMES, UNWINNABLE, attempt, dealt, play
from tests.support.bot import ok, refusal
from toadstool_games.rooms.system import pool
from toadstool_games.spilled.content import shipped
from toadstool_games.spilled.dealing import tutorial
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.models import AuthoredPuzzle, Critter, Pack
from toadstool_games.spilled.puzzles.generator import generate
from toadstool_games.spilled.puzzles.grading import BANDS, grade
from toadstool_games.spilled.puzzles.ladder import grade_of
from toadstool_games.spilled.puzzles.solver import count


@pytest.fixture
def no_solver(monkeypatch):
    monkeypatch.setattr(pool, "run", lambda *_, **__: pytest.fail("The solver was called."))


def test_no_options_deal_an_easy_classic_puzzle_in_turns(guest, no_solver):
    state = guest().create("spilled")["state"]
    assert (state["difficulty"], state["pack"], state["mode"]) == ("easy", "classic", "turns")


def test_every_shipped_pack_and_difficulty_starts_without_the_solver(guest, no_solver):
    ann = guest()
    for pack in shipped.pack_names():
        kinds = {card.kind for card in shipped.pack(pack).critters}
        for difficulty, band in BANDS.items():
            state = ann.create("spilled", {"difficulty": difficulty, "pack": f" {pack.upper()}"})["state"]
            assert state["winning_lines"] in band
            assert state["difficulty"] == grade_of(state["level"]) == difficulty
            assert {critter["kind"] for critter in state["queue"]} <= kinds


def test_the_seed_that_a_room_shows_deals_its_puzzle_again(guest):
    ann = guest()
    first = ann.create("spilled", {"difficulty": "hard"})
    second = ann.create("spilled", {"difficulty": "hard", "seed": first["state"]["seed"]})
    assert dealt(ann, first) == dealt(ann, second)


@pytest.mark.parametrize("seed", [0, "", "🍄" * 300])
def test_any_seed_deals_what_the_generator_does(guest, seed):
    state = guest().create("spilled", {"seed": seed})["state"]
    expected = generate(shipped.pack("classic").cards, "easy", str(seed)).deal.puzzle
    assert tuple(critter["kind"] for critter in state["queue"]) == expected.critters


def test_any_well_formed_puzzle_opens_without_the_solver(guest, no_solver):
    ann = guest()
    lost = next(game for game in GAMES if game["days"][-1]["status"] == "lost")
    room = ann.create("spilled", {"puzzle": lost["puzzle"], "mode": "free"})
    assert play(ann, room, [day["move"] for day in lost["days"]])["status"] == "lost"
    assert ann.create("spilled", {"puzzle": UNWINNABLE})["state"]["status"] == "playing"


def test_the_classic_deal_opens_by_slug_or_id(guest, no_solver):
    ann = guest()
    (listed,) = ok(ann.get("spilled/puzzles"))["puzzles"]
    assert (listed["slug"], listed["difficulty"]) == ("classic", "hard")
    for name in ("classic", listed["id"], str(listed["id"])):
        room = ann.create("spilled", {"authored": name})
        assert dealt(ann, room)["puzzle"] == CLASSIC
        assert room["state"]["winning_lines"] == 85
    assert play(ann, room, CLASSIC_WIN)["status"] == "won"


BAD_OPTIONS = [
    ({"dificulty": "hard"}, "bad_options", "dificulty"),
    ({"difficulty": "impossible"}, "bad_options", "difficulty"),
    ({"mode": "solo"}, "bad_options", "mode"),
    ({"puzzle": None}, "bad_options", "puzzle"),
    ({"seed": ["a"]}, "bad_options", "seed"),
    ({"daily": "yes"}, "bad_options", "daily"),
    ({"puzzle": {}}, "bad_puzzle", "critters"),
    ({"puzzle": {"critters": ["frogg"] * 8}}, "unknown_card", "Did you mean 'frog'"),
    ({"pack": "nope"}, "unknown_pack", "classic"),
    ({"pack": ""}, "unknown_pack", "classic"),
    ({"authored": "nope"}, "unknown_puzzle", "nope"),
    ({"authored": "9" * 30}, "unknown_puzzle", "999"),
    ({"puzzle": CLASSIC, "difficulty": "easy"}, "conflicting_options", "difficulty"),
    ({"archive": True}, "conflicting_options", "archive"),
    ({"daily": True, "seed": 0}, "conflicting_options", "seed"),
    ({"daily": True, "tutorial": True}, "conflicting_options", "tutorial"),
    ({"authored": "classic", "pack": "classic"}, "conflicting_options", "pack"),
]


def test_bad_options_are_refused_by_name(guest):
    ann = guest()
    for options, code, word in BAD_OPTIONS:
        response = attempt(ann, options)
        assert refusal(response) == (400, code), options
        assert word in response.json()["detail"], options
    assert ok(ann.get("me/rooms"))["results"] == []


def test_players_cannot_reach_drafts(guest):
    ann, secret = guest(), shipped.pack("wildwood").critters[0].kind
    Pack.objects.filter(key="wildwood").update(published=False)
    AuthoredPuzzle.objects.update(published=False)
    assert refusal(attempt(ann, {"pack": "wildwood"})) == (400, "unknown_pack")
    assert refusal(attempt(ann, {"puzzle": {"critters": [secret] * 8}})) == (400, "unknown_card")
    assert refusal(attempt(ann, {"authored": "classic"})) == (400, "unknown_puzzle")
    assert [pack["id"] for pack in ok(ann.get("spilled/cards"))["packs"]] == ["classic"]
    assert ok(ann.get("spilled/puzzles"))["puzzles"] == []


def test_a_card_changed_outside_the_admin_cannot_deal_an_unwinnable_puzzle(guest):
    Critter.objects.update(baskets=0, time=1)
    assert refusal(attempt(guest(), {"authored": "classic"})) == (409, "unwinnable")


def test_the_tutorial_is_won_by_its_line_whatever_has_been_edited(guest):
    Critter.objects.filter(key="frog").delete()
    ann = guest()
    room = ann.create("spilled", {"tutorial": True})
    assert play(ann, room, ok(ann.get("spilled/tutorial"))["line"])["status"] == "won"


def test_the_tutorial_cannot_be_lost_after_its_guided_days():
    setup = tutorial.setup()
    assert grade(count(setup.deal)) == setup.difficulty
    boards = [Board.dealt(setup.deal)]
    for move in tutorial.LINE[:3]:
        boards = [play_day(boards[0], move)[0]]
    while boards := [play_day(board, move)[0] for board in boards for move in board.legal_moves()]:
        assert all(board.status != "lost" for board in boards)
