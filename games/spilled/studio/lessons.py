"""What is checked of a lesson, whether it comes from its form or from a pack file."""

import hashlib
from collections.abc import Sequence
from functools import partial

import msgspec
from django.core.cache.backends.locmem import LocMemCache

from toadstool.rules import Invalid
from toadstool.server import pool
from toadstool_games.spilled.content import lesson_rows
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import solving
from toadstool_games.spilled.files.lesson_entry import MAX_LESSONS, LessonEntry
from toadstool_games.spilled.models import Pack
from toadstool_games.spilled.studio import editing
from toadstool_games.spilled.trail.problems import Problem, Proof, prove

_proofs = LocMemCache("spilled-proofs", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 10 * MAX_LESSONS}})


def proofs(problems: Sequence[Problem]) -> list[Proof]:
    """Call it only from inside an edit, which it may restart."""
    known = [_proofs.get(_key(problem)) for problem in problems]
    unknown = [problem for problem, proof in zip(problems, known, strict=True) if proof is None]
    if unknown:
        raise editing.Unsolved([partial(_prove, problem) for problem in unknown])
    return known


def obstacle(problem: Problem, proof: Proof, pack: Pack, catalog: Catalog) -> str | None:
    """Why a lesson may not be published, as the end of a sentence."""
    if not proof.winnable:
        return "it cannot be won beside the bot" if problem.hands else "it cannot be won"
    deal = catalog.deal(problem.puzzle)
    drafts = [draft for draft in catalog.drafts_in(deal) if draft.key != pack.key] if deal else []
    return f"it has cards from the draft pack {drafts[0].name}" if drafts else None


def install(entries: Sequence[LessonEntry], pack: Pack) -> None:
    """Import a pack's lessons, and prove those that are published. Call it inside `editing.commit`."""
    catalog = Catalog.load(drafts=True)
    published = [row for row in lesson_rows.install(entries, pack, catalog) if row.published]
    for row, proof in zip(published, proofs([row.problem for row in published]), strict=True):
        if reason := obstacle(row.problem, proof, pack, catalog):
            raise Invalid("bad_lesson", f"The lesson “{row}” cannot be published: {reason}.")


def _prove(problem: Problem) -> None:
    _proofs.set(_key(problem), pool.run(prove, problem, seconds=solving.REVIEWING_SECONDS))


def _key(problem: Problem) -> str:
    """A cache key made from the whole lesson, since even the cards' art seeds the bot's guesses."""
    return hashlib.sha256(msgspec.json.encode(problem)).hexdigest()
