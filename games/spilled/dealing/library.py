"""Authored puzzles, as players meet them."""

from datetime import date

from django.db.models import QuerySet
from msgspec import convert
from msgspec.structs import replace

from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import fingerprints, solving
from toadstool_games.spilled.engine.cards import Puzzle
from toadstool_games.spilled.engine.setup import Setup
from toadstool_games.spilled.models import AuthoredPuzzle, Daily
from toadstool_games.spilled.puzzles.rated import labelled


def on_show(today: date) -> QuerySet[AuthoredPuzzle]:
    """A daily stays hidden until its day is over, and so does any other puzzle with the same deal."""
    published = AuthoredPuzzle.objects.filter(published=True)
    dealt = Daily.objects.filter(date__gte=today).values_list("setup__deal__puzzle", flat=True)
    scheduled = published.filter(daily_on__gte=today).values_list("file", flat=True)
    secret = set(map(_fingerprint, (*dealt, *scheduled)))
    hidden = [pk for pk, file in published.values_list("pk", "file") if _fingerprint(file) in secret]
    return published.exclude(pk__in=hidden)


def _fingerprint(file: object) -> str:
    return fingerprints.of_puzzle(convert(file, Puzzle))


def find(puzzles: QuerySet[AuthoredPuzzle], id_or_slug: int | str) -> AuthoredPuzzle | None:
    name = str(id_or_slug).strip()
    if name.isascii() and name.isdigit() and len(name) < 19:
        return puzzles.filter(pk=int(name)).first()
    return puzzles.filter(slug=name).first()


def setup_of(authored: AuthoredPuzzle, catalog: Catalog) -> Setup | None:
    """None if the catalog lacks one of its cards."""
    deal = catalog.deal(authored.puzzle)
    if deal is None:
        return None
    # The studio keeps grades current, but a card can also be changed from a shell or by a restore.
    is_current = authored.graded_as == fingerprints.of_deal(deal)
    grade = authored.grade if is_current else solving.grade(deal)
    return replace(labelled(deal, grade, catalog.home_of(deal)), title=authored.title)


def rate_one() -> None:
    """Give a level to one of the puzzles that an older release graded by their winning lines alone."""
    unrated = AuthoredPuzzle.objects.filter(level=None, winning_lines__gt=0)
    for authored in unrated.order_by("?")[:1]:
        deal = Catalog.load(drafts=True).deal(authored.puzzle)
        if deal and authored.graded_as == fingerprints.of_deal(deal):
            level = solving.grade(deal, background=True).level
            unrated.filter(pk=authored.pk, graded_as=authored.graded_as).update(level=level)
