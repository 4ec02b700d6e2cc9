"""What released versions stored, for tests of upgrades. These files are never regenerated.

Each folder holds an SQLite database, a backup of it, and cast.json, which says who and what is in it.
"""

import gzip
import json
import tarfile
import tomllib
from functools import cached_property
from pathlib import Path

from tests.support.bot import Bot

GOLDEN = Path(__file__).parents[1] / "golden"


class Release:
    def __init__(self, commit):
        self.folder = GOLDEN / f"release-{commit}"
        self.backup = self.folder / "backup.gz"
        self.cast = json.loads((self.folder / "cast.json").read_text())
        self.rooms = self.cast["rooms"]
        self.gatherings = self.cast.get("gatherings", {})

    @cached_property
    def replies(self):
        """What the release answered, as `replies[name][path]`: a `status` and a `body`."""
        return json.loads(gzip.decompress((self.folder / "replies.json.gz").read_bytes()))

    def unpack_database(self, data_dir):
        data_dir.mkdir(parents=True, exist_ok=True)
        stored = gzip.decompress((self.folder / "toadstool.sqlite3.gz").read_bytes())
        (data_dir / "toadstool.sqlite3").write_bytes(stored)

    def player(self, name, server):
        if token := self.cast["tokens"].get(name):
            return Bot(url=server.url, token=token)
        browser = browser_of(server)
        browser.http.cookies.update(self.cast["cookies"][name])
        return browser


def browser_of(server):
    """A client that signs in by cookie."""
    browser = server.stranger()
    browser.http.headers["X-CSRFToken"] = browser.get(f"{server.url}/").cookies["csrftoken"]
    return browser


V0_1 = Release("b0c5eeb")
V0_2 = Release("1bc45eb")


def unpack_acorns(folder):
    """The package that release 0.2's `startgame` wrote, laid out as pip would, for PYTHONPATH."""
    with tarfile.open(V0_2.folder / "acorns.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    project = tomllib.loads((folder / "acorns/pyproject.toml").read_text())["project"]
    info = folder / "acorns/toadstool_acorns-0.1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 0.1.0\n")
    entry = project["entry-points"]["toadstool.games"]["acorns"]
    (info / "entry_points.txt").write_text(f"[toadstool.games]\nacorns = {entry}\n")
    return folder / "acorns"
