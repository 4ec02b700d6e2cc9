"""The browser tests' own check for console errors can fail."""

from contextlib import closing

from tests.browser.support import Visitors


def test_losing_a_place_excuses_only_that_pages_reads_of_that_room_at_that_time(browser, server):
    def fetch(page, path, method="GET"):
        with page.expect_console_message():
            page.evaluate("([path, method]) => fetch(`/api/v1/rooms/${path}`, {method})", [path, method])

    with closing(Visitors(browser, server)) as visitor:
        ann, bo = visitor(), visitor()
        for page in (ann, bo):
            page.goto("/verify")
        fetch(ann, "lost?before")
        with visitor.losing(ann, "lost", 404):
            fetch(ann, "lost?excused")
            fetch(bo, "lost?excused")
            fetch(ann, "other")
            fetch(ann, "lost/actions", "POST")
        fetch(ann, "lost?after")

    refused = [error.rpartition("/rooms/")[2].rstrip(")") for error in visitor.close()]
    assert refused == ["lost?before", "lost?excused", "other", "lost/actions", "lost?after"]
