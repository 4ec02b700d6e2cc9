"""What the build sends suits the browsers that the manual names."""

import json
import re

from tests.support.server import ROOT

BUILT = ROOT / "frontend/static/toadstool"


def test_no_sheet_is_left_with_light_dark():
    # Old builds' files stay on disk, so only today's are read.
    chunks = json.loads((BUILT / "manifest.json").read_text()).values()
    files = [BUILT / "export.css", *(BUILT / name for chunk in chunks for name in chunk.get("css", []))]
    assert len({file for file in files if "--lightningcss-dark" in file.read_text()}) > 2
    assert [file.name for file in files if "light-dark(" in file.read_text()] == []


def test_the_manual_names_the_browsers_that_the_build_aims_at():
    oldest = dict(re.findall(r'(\w+): "([\d.]+)"', (ROOT / "frontend/build/browsers.js").read_text()))
    stated = "Chrome or Edge {chrome}, Firefox {firefox}, or Safari {safari}".format(**oldest)
    assert stated in " ".join((ROOT / "docs/frontend.md").read_text().split())
