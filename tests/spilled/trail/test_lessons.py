from itertools import groupby

import pytest

from tests.spilled.support import attempt, lobby, play, win_with_hints
from tests.spilled.trail.support import play_greedily, win
from tests.support.bot import ok, refusal
from toadstool_games.rooms.bots import playing
from toadstool_games.rooms.logs import tables
from toadstool_games.spilled.content import lesson_rows, shipped
from toadstool_games.spilled.content.catalog import Catalog, PackCards
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.hands.counting import HandsSolver
from toadstool_games.spilled.models import Critter, Lesson, Pack, Shipment
from toadstool_games.spilled.puzzles.solver import Solver
from toadstool_games.spilled.trail.problems import Proof, greed_wins, prove

FIRST, SECOND = "crocodile-alone", "goose-flock"


def shipped_problems():
    for name in shipped.pack_names():
        file = shipped.pack(name)
        catalog = Catalog((PackCards(name, name, "", True, file.cards),))
        for entry in file.lessons:
            yield entry.slug, lesson_rows.row_of(entry, Pack(), catalog).problem


PROBLEMS = dict(shipped_problems())


def stars(bot):
    return {
        each["slug"]: each["stars"] for each in ok(bot.get("spilled/lessons"))["results"] if each["stars"]
    }


def rewind(bot, room, day):
    return bot.act(room, {"type": "rewind", "turn": bot.state(room)["turn"], "day": day})


@pytest.mark.parametrize("slug", PROBLEMS)
def test_a_shipped_lesson_can_be_won_but_not_greedily(slug):
    # Only the lesson about showing needs a card to be shown: its Crocodile.
    assert prove(PROBLEMS[slug]) == Proof(True, False, 0 if slug == "hands-show" else None)


def test_greed_is_given_every_tie():
    board = PROBLEMS["sheep-stays"].board()
    after_the_crux = play_day(board, Solver().best_line(board)[0])[0]
    assert not greed_wins(board)
    assert greed_wins(play_day(after_the_crux, Solver().best_line(after_the_crux)[0])[0])


def test_the_trail_is_listed_in_order_and_every_lesson_opens_soundly(guest, stranger):
    lessons, ann = ok(stranger.get("spilled/lessons"))["results"], guest()
    chapters = [chapter for chapter, _ in groupby(lesson["chapter"] for lesson in lessons)]
    assert (len(lessons), len(chapters), chapters[-2:]) == (30, 7, ["Wildwood", "Hands"])
    for row in Lesson.objects.all():
        row.full_clean()
        room = ann.create("spilled", {"lesson": row.slug})
        assert (room["state"]["lesson"]["title"], room["state"]["day"]) == (
            row.title,
            len(row.problem.moves) + 1,
        )
        assert ok(ann.get(f"rooms/{room['id']}/audit"))["sound"]
    assert not lobby(stranger)


@pytest.mark.parametrize("slug", [slug for slug, problem in PROBLEMS.items() if problem.hands])
def test_a_lesson_of_hands_is_won_beside_the_real_bot(guest, slug):
    ann = guest()
    room = ok(ann.post(f"spilled/lessons/{slug}"))
    assert [player["bot"] for player in room["players"]] == [False, True]
    if slug == "hands-show":
        ann.play(room, {"type": "show", "critter": 0})
    while (state := tables.current(room["id"]).state).status == "playing":
        if state.position.place == 0:
            counts = HandsSolver().count_moves(state.position)
            play(ann, room, [max(counts, key=counts.get)])
        else:
            playing.take_turn(room["id"])
    assert stars(ann) == {slug: 3}
    assert ok(ann.get(f"rooms/{room['id']}/audit"))["sound"]
    review = ok(ann.get(f"spilled/rooms/{room['id']}/postmortem"))
    assert review["days"][0]["board"]["day"] == review["opening"]["day"] == room["state"]["day"]
    assert ok(ann.post(f"rooms/{room['id']}/rematch"))["state"]["lesson"]["slug"] == slug


def test_stars_keep_the_best_attempt_and_stay_out_of_the_record(guest):
    ann, bob = guest("Ann"), guest("Bob")
    win_with_hints(ann, ann.create("spilled", {"lesson": FIRST}))
    assert stars(ann) == {FIRST: 1}

    room = ok(ann.post(f"spilled/lessons/{FIRST}"))
    assert ok(ann.post(f"spilled/lessons/{FIRST}"))["id"] == room["id"]
    lost = play_greedily(ann, room)
    assert (lost["status"], lost["lesson"]["after"], lost["lesson"]["stars"]) == ("lost", None, 0)
    review = ok(ann.get(f"spilled/rooms/{room['id']}/postmortem"))
    assert (review["losing_day"], len(review["days"]), len(review["solution"])) == (6, 2, 2)
    assert refusal(rewind(ann, room, 5)) == (409, "bad_day")
    ok(rewind(ann, room, 6))
    assert win(ann, room)["lesson"]["after"] == Lesson.objects.get(slug=FIRST).after
    assert stars(ann) == {FIRST: 2}

    win(ann, ann.create("spilled", {"lesson": FIRST}))
    win_with_hints(ann, ann.create("spilled", {"lesson": FIRST}))
    assert (stars(ann), stars(bob)) == ({FIRST: 3}, {})
    assert ok(ann.get("spilled/lessons"))["next_lesson"] == SECOND
    assert not any(tally["played"] for tally in ok(ann.get("spilled/record"))["results"])


def test_a_fork_of_a_lesson_is_no_lesson(guest, stranger):
    ann = guest()
    room = ann.create("spilled", {"lesson": FIRST})
    fork = ok(ann.post(f"rooms/{room['id']}/forks", {"at": 0}))
    assert win(ann, fork)["lesson"] is None
    assert not stars(ann)
    assert not lobby(stranger)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"lesson": "no-such"}, "unknown_lesson"),
        ({"lesson": FIRST, "seed": 1}, "conflicting_options"),
        ({"lesson": 3}, "bad_options"),
    ],
)
def test_bad_options_are_refused(guest, options, code):
    assert refusal(attempt(guest(), options)) == (400, code)


def test_an_older_database_gets_the_lessons_once_with_the_cards_as_shipped(guest):
    Lesson.objects.all().delete()
    Shipment.objects.filter(name__startswith="lessons:").delete()
    Critter.objects.filter(key="crocodile").update(baskets=0)
    Pack.objects.get(key="wildwood").delete()
    shipped.load()
    assert Lesson.objects.count() == 24
    ann = guest()
    assert win(ann, ann.create("spilled", {"lesson": FIRST}))["status"] == "won"

    Lesson.objects.all().delete()
    shipped.load()
    assert not Lesson.objects.exists()


def test_friends_go_on_to_another_lesson_together_and_both_earn_its_stars(guest):
    ann, bo = guest("Ann"), guest("Bo")
    room = ann.create("spilled", {"lesson": FIRST, "mode": "free"})
    bo.join(room)
    win(ann, room)
    path = f"rooms/{room['id']}/rematch"
    mixed = {"lesson": SECOND, "difficulty": "hard"}
    assert refusal(ann.post(path, {"options": mixed})) == (400, "conflicting_options")
    assert refusal(ann.post(path, {"options": {"lesson": "none"}})) == (400, "unknown_lesson")
    second = ok(ann.post(path, {"options": {"lesson": SECOND}}))
    win(bo, second)
    assert stars(ann) == stars(bo) == {FIRST: 3, SECOND: 3}

    hands = ok(ann.post(path, {"options": {"lesson": "hands-show"}}))
    assert (hands["state"]["lesson"]["slug"], hands["state"]["seats"]) == ("hands-show", [0, 1])
