"""What the build sends suits the browsers that the manual names."""

import re

from tests.support.server import ROOT

BUILT = ROOT / "frontend/static/toadstool"


def test_no_sheet_is_left_with_light_dark():
    # Old builds' chunks stay on disk, so only those that today's app reaches are read.
    files = [*BUILT.glob("*.css"), *BUILT.glob("*.js")]
    for file in files:
        chunks = {BUILT / name for name in re.findall(r"chunks/[\w-]+\.js", file.read_text())}
        files.extend(chunks - set(files))
    lowered = {file.suffix for file in files if "--lightningcss-dark" in file.read_text()}
    assert lowered == {".css", ".js"}
    assert [file.name for file in files if "light-dark(" in file.read_text()] == []


def test_the_manual_names_the_browsers_that_the_build_aims_at():
    oldest = dict(re.findall(r'(\w+): "([\d.]+)"', (ROOT / "frontend/build/browsers.js").read_text()))
    stated = "Chrome or Edge {chrome}, Firefox {firefox}, or Safari {safari}".format(**oldest)
    assert stated in " ".join((ROOT / "docs/frontend.md").read_text().split())
