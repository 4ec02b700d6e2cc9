import re

import pytest

from docs import build_reference
from tests.docs.examples import BLOCK, GUIDE
from tests.support.server import ROOT


def test_the_reference_is_what_the_code_gives():
    built = build_reference.build()
    saved = {page.name: page.read_text(encoding="utf-8") for page in build_reference.FOLDER.iterdir()}
    stale = sorted(name for name in built | saved if built.get(name) != saved.get(name))
    assert not stale, f"docs/authors/reference is out of date. Run `{build_reference.COMMAND}`."


def prose_of(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [ROOT / "docs/new-game.md", *sorted(GUIDE.rglob("*.md"))], ids=lambda page: page.name
)
def test_its_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_in(target), f"{path}#{anchor}"
