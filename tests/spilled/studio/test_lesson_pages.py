import json
from pathlib import Path

import pytest

from tests.spilled.support import attempt, errors, saved
from tests.support.bot import ok, refusal
from toadstool_games.spilled.models import Critter, Lesson, Pack

GOLDEN = Path(__file__).parents[2] / "golden" / "pack-2.json"
WITH_LESSONS = "export/with-lessons"


@pytest.fixture
def lesson(database):
    return Lesson.objects.get(slug="crocodile-alone")


@pytest.fixture
def file():
    return json.loads(GOLDEN.read_text())


def test_saving_proves_a_lesson(author, guest, lesson):
    before = lesson.problem
    saved(author.edit(lesson, title="Alone"))
    assert "“Alone” can be won, but not by taking each day's biggest haul." in author.messages()
    assert Lesson.objects.get(pk=lesson.pk).problem == before

    assert "it cannot be won" in errors(author.edit(lesson, mushrooms_1=99))["published"]
    assert "Day 1 cannot be played" in errors(author.edit(lesson, day_1="Wait"))["__all__"]
    assert "only 2 cards" in errors(author.edit(lesson, day_2="Card 4 to area 1"))["__all__"]
    assert "clear the days after it" in errors(author.edit(lesson, day_2=""))["day_2"]

    saved(author.edit(lesson, mushrooms_1=99, published=False))
    assert refusal(attempt(guest(), {"lesson": lesson.slug})) == (400, "unknown_lesson")
    assert author.client.post(author.url(lesson, "playtest"))["Location"].startswith("/rooms/")


def test_a_new_lesson_takes_its_place_on_the_trail(author, stranger):
    words = {"title": "Easy", "slug": "easy", "chapter": "First", "before": "Go.", "after": "Gone."}
    counts = {f"mushrooms_{area}": 2 for area in (1, 2, 3)}
    pack = Pack.objects.get(key="classic").pk
    saved(author.add("lesson", **words, **counts, pack=pack, position=1, published="on"))
    assert any("may teach nothing" in message for message in author.messages())
    assert ok(stranger.get("spilled/lessons"))["next_lesson"] == "easy"


def test_a_pack_of_version_2_is_imported_whole(author, stranger, file):
    saved(author.upload("pack", file))
    assert author.export(Pack.objects.get(key="marsh"), WITH_LESSONS) == file
    assert len(ok(stranger.get("spilled/lessons"))["results"]) == 30, "its pack is a draft"

    saved(author.upload("pack", file | {"lessons": file["lessons"][:1]}, replace="on", publish="on"))
    assert len(ok(stranger.get("spilled/lessons"))["results"]) == 31
    cards_alone = {key: value for key, value in file.items() if key not in ("lessons", "format")}
    saved(author.upload("pack", cards_alone, replace="on"))
    assert Lesson.objects.count() == 31


def test_a_lesson_travels_with_the_cards_that_it_was_made_with(author, database):
    Critter.objects.filter(key="owl").update(baskets=0)
    before = {row.slug: row.problem for row in Lesson.objects.all()}
    exported = author.export(Pack.objects.get(key="wildwood"), WITH_LESSONS)
    Pack.objects.get(key="wildwood").delete()
    saved(author.upload("pack", exported))
    assert {row.slug: row.problem for row in Lesson.objects.all()} == before


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        ({"slug": "goose-flock"}, "already exists"),
        ({"slug": "no spaces"}, "slug"),
        ({"before": "Two\nlines"}, "one line"),
        ({"moves": ["wait"]}, "Day 1 cannot be played"),
        ({"moves": [[0, 7]]}, "move 1 in lesson 1"),
        ({"puzzle": {"critters": ["newt"] * 8}}, "no critter called"),
        ({"puzzle": {"critters": ["frog"] * 8}, "moves": []}, "it cannot be won"),
    ],
)
def test_a_bad_lesson_is_named_and_nothing_is_imported(author, file, change, saying):
    file["lessons"][0] |= change
    assert saying in errors(author.upload("pack", file))["file"]
    assert (Pack.objects.count(), Lesson.objects.count()) == (2, 30)


def test_version_1_holds_no_lessons(author, file):
    assert "toadstool-pack/2" in errors(author.upload("pack", file | {"format": "toadstool-pack/1"}))["file"]


def test_the_plain_export_is_still_version_1_and_its_import_keeps_the_lessons(author, database):
    classic = Pack.objects.get(key="classic")
    assert author.url(classic, WITH_LESSONS) in author.client.get(author.url(classic)).text
    file = author.export(classic)
    assert (file["format"], "lessons" in file) == ("toadstool-pack/1", False)
    saved(author.upload("pack", file, replace="on"))
    assert classic.lessons.count() == 24
