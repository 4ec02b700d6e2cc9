"""What an invited player must fetch stays small. benchmarks/first_load.py measures the whole visit."""

import json

import pytest

from tests.support.server import ROOT

BUILT = ROOT / "frontend/static/toadstool"
# The page, the API's replies and all headers take the rest of 20 requests and 150 KB.
MOST_FILES, MOST_BYTES = 8, 137_000


def files_of(manifest, key):
    chunk = manifest[key]
    imported = (files_of(manifest, each) for each in chunk.get("imports", []))
    return {chunk["file"], *chunk.get("css", [])}.union(*imported)


@pytest.mark.parametrize("board", ["spilled-puzzle", "spilled-hands", "festival-sandbox", "festival-feast"])
def test_the_app_and_a_board_come_in_a_few_small_files(board):
    manifest = json.loads((BUILT / "manifest.json").read_text())
    [key] = [key for key, chunk in manifest.items() if chunk.get("name") == board]
    code = [BUILT / f"{name}.br" for name in files_of(manifest, key) | files_of(manifest, "src/app.tsx")]
    fonts = [BUILT / chunk["file"] for key, chunk in manifest.items() if key.startswith(".fonts/")]
    sizes = {file.name: file.stat().st_size for file in code + fonts}
    assert len(fonts) == 2
    assert len(sizes) <= MOST_FILES, sizes
    assert sum(sizes.values()) <= MOST_BYTES, sizes


def test_a_downloaded_replay_holds_only_its_own_board():
    marks = {"spilled-hands": "sp-hands", "festival-sandbox": "fest-patch", "festival-feast": "feast-desk"}
    for board, mark in marks.items():
        holders = [file.name for file in BUILT.glob("export*.js") if mark in file.read_text()]
        assert holders == [f"export-{board}.js"]
