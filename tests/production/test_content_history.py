"""Content's history on real servers: after an upgrade, under a race, and through a backup."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.spilled.support import Author, saved
from tests.support.releases import V0_2

NAMES = "/admin/festival/randomname"


def author_at(server, username, password):
    http = httpx.Client(base_url=server.url, timeout=60)
    author = Author(http)
    saved(author.submit("/admin/login/", username=username, password=password))
    return author


def link(author, page, pattern):
    return re.search(f'href="({pattern})"', author.client.get(page).text)[1]


def add_name(author, name):
    saved(author.submit(f"{NAMES}/add/", name=name))
    return link(author, f"{NAMES}/?q={name}", rf"{NAMES}/\d+/change/[^\"]*").split("?")[0]


@pytest.mark.parametrize("first", ["sqlite", "postgresql"])
def test_history_begins_at_an_upgrade_and_moves_with_a_backup(first, cluster, new_server, tmp_path):
    urls = ["", cluster.postgres.new_database()]
    old, new = (new_server(DATABASE_URL=url) for url in (urls if first == "sqlite" else urls[::-1]))
    old.manage("restore", str(V0_2.backup))
    login = old.start().create_admin()
    author = author_at(old, *login)

    # The release left this lesson naming a card that had been renamed.
    lessons = re.findall(
        r'href="(/admin/spilled/lesson/\d+/change/)"', author.client.get("/admin/spilled/lesson/").text
    )
    lesson = next(url for url in lessons if "Only in this lesson" in author.client.get(url).text)
    title = author.fields(lesson)["title"]

    tab = author.fields(lesson)
    with ThreadPoolExecutor() as threads:
        replies = list(threads.map(lambda new: author.submit(lesson, tab, title=new), ["One", "Two"]))
    assert sorted((reply.status_code, "Not saved:" in reply.text) for reply in replies) == [
        (200, True),
        (302, False),
    ]
    blank = author.fields(f"{NAMES}/add/")
    with ThreadPoolExecutor() as threads:
        clicks = threads.map(lambda _: author.submit(f"{NAMES}/add/", blank, name="Twice"), range(2))
        assert [reply.status_code for reply in clicks] == [302, 302]
    gone = add_name(author, "Gone")
    saved(author.submit(gone.replace("change", "delete")))

    old.manage("backup", str(tmp_path / "backup.gz"))
    old.close()
    new.manage("restore", str(tmp_path / "backup.gz"))
    author = author_at(new.start(), *login)
    assert add_name(author, "Newcomer") != gone
    saved(author.submit(link(author, f"{NAMES}/deleted/", r"[^\"]+_restore=\d+")))
    assert author.fields(gone)["name"] == ["Gone"]
    history = lesson.replace("change", "history")
    assert "outside the admin" not in author.client.get(history).text
    saved(author.submit(link(author, history, r"[^\"]+_restore=\d+")))
    assert author.fields(lesson)["title"] == title
