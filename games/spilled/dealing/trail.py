"""The setups of lessons, and of the endgame run's positions."""

import secrets

from django.db.models import QuerySet
from msgspec.structs import replace

from toadstool.rules import Invalid
from toadstool.server import pool
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import solving
from toadstool_games.spilled.engine.setup import Mode, Setup, Teaching
from toadstool_games.spilled.hands.setup import HandsSetup
from toadstool_games.spilled.models import DEFAULT_PACK, Lesson
from toadstool_games.spilled.trail import endgames


def on_show() -> QuerySet[Lesson]:
    return Lesson.objects.filter(published=True, pack__published=True)


def lesson_setup(slug: str, mode: Mode = "turns", *, staff: bool = False) -> Setup | HandsSetup:
    lessons = Lesson.objects.all() if staff else on_show()
    lesson = lessons.select_related("pack").filter(slug=slug).first() if slug.isprintable() else None
    if lesson is None:
        raise Invalid("unknown_lesson", f"There is no lesson {slug[:80]!r}.")
    problem = lesson.problem
    setup = (
        problem.hands_setup() if problem.hands else replace(problem.setup(), mode=mode, title=lesson.title)
    )
    teaching = Teaching(lesson.slug, lesson.title, lesson.before, lesson.after)
    return replace(setup, lesson=teaching, pack=lesson.pack.key)


def endgame_setup(number: int) -> Setup:
    pack = Catalog.load(drafts=False).dealable_pack(DEFAULT_PACK)
    seed = secrets.token_hex(8)
    problem = pool.run(endgames.deal, pack.cards, number, seed, seconds=solving.GENERATING_SECONDS)
    return replace(problem.setup(), run=number, title=f"Endgame {number}", pack=pack.key)
