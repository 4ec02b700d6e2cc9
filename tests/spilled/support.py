"""Puzzles with known results, and ways to play them and to fill in the admin's forms."""

import json
from html.parser import HTMLParser
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

VECTORS = Path(__file__).parents[1] / "vectors"
GAMES = [json.loads(line) for line in (VECTORS / "games.jsonl").read_text().splitlines()]
COUNTS = [json.loads(line) for line in (VECTORS / "counts.jsonl").read_text().splitlines()]

CLASSIC = GAMES[0]["puzzle"]
CLASSIC_WIN = [day["move"] for day in GAMES[0]["days"]]


def puzzle_of(critter, beach, canyon, jungle):
    places = {"beach": beach, "canyon": canyon, "jungle": jungle}
    locations = [{"type": kind, "mushrooms": count} for kind, count in places.items()]
    return {"critters": [critter] * 8, "locations": locations}


UNWINNABLE = puzzle_of("frog", 1, 2, 999)


def play(bot, room, moves):
    state = bot.state(room)
    for move in moves:
        action = {"type": "wait"} if move == "wait" else {"type": "play", "critter": move[0], "area": move[1]}
        state = bot.play(room, {**action, "turn": state["turn"]})["state"]
    return state


def play_first_moves(bot, room):
    """Plays to the end without a thought."""
    state = bot.state(room)
    while state["status"] == "playing":
        state = play(bot, room, state["moves"][:1])
    return state


def win_with_hints(bot, room):
    state = bot.state(room)
    while state["status"] == "playing":
        answer = bot.play(room, {"type": "hint", "turn": state["turn"], "level": 3})["state"]["hint"][
            "answer"
        ]
        state = play(bot, room, [(answer["critter"], answer["area"]) if "area" in answer else "wait"])
    assert state["status"] == "won"
    return state


def dealt(bot, room):
    return bot.log(room)[0]["action"]["setup"]["deal"]


def attempt(bot, options):
    return bot.post("rooms", {"game": "spilled", "options": options})


def lobby(bot):
    return {listing["id"] for listing in bot.get("rooms").json()["results"]}


class _Fields(HTMLParser):
    """What a browser would send for a page's fields as they stand."""

    def __init__(self, html):
        super().__init__()
        self.values, self._select, self._textarea = {}, None, None
        self.feed(html[html.index('id="content"') :])

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, kind = attributes.get("name"), attributes.get("type")
        if tag == "input" and name and kind not in ("submit", "file"):
            if kind not in ("checkbox", "radio") or "checked" in attributes:
                value = attributes.get("value", "on" if kind == "checkbox" else "")
                self.values.setdefault(name, []).append(value)
        elif tag == "select":
            self._select = name
        elif tag == "textarea":
            self._textarea = name
        elif tag == "option" and ("selected" in attributes or self._select not in self.values):
            self.values[self._select] = [attributes["value"]]

    def handle_data(self, data):
        if self._textarea:
            self.values[self._textarea], self._textarea = [data.strip()], None


class Author:
    """Someone using the admin. Keyword names use __ for the hyphens in a trait's fields."""

    def __init__(self, client):
        self.client = client

    def url(self, row, page="change"):
        return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/{page}/"

    def fields(self, url):
        return _Fields(self.client.get(url).text).values

    def submit(self, url, fields=None, **changes):
        values = (fields or self.fields(url)) | {name.replace("__", "-"): to for name, to in changes.items()}
        return self.client.post(
            url, data={name: value for name, value in values.items() if value is not False}
        )

    def resubmit(self, page, url=None, **changes):
        """Save the form that a page shows."""
        return self.submit(url or page.request["PATH_INFO"], _Fields(page.text).values, **changes)

    def add(self, model, **values):
        return self.submit(f"/admin/spilled/{model}/add/", **values)

    def add_puzzle(self, title, puzzle, **values):
        values |= {f"critter_{number}": kind for number, kind in enumerate(puzzle["critters"], 1)}
        for number, place in enumerate(puzzle["locations"], 1):
            values |= {f"area_{number}": place["type"], f"mushrooms_{number}": place["mushrooms"]}
        return self.add("authoredpuzzle", **{"title": title, "slug": title.lower(), **values})

    def edit(self, row, **changes):
        return self.submit(self.url(row), **changes)

    def delete(self, row):
        return self.submit(self.url(row, "delete"))

    def act(self, action, *rows, **more):
        values = {"action": action, "_selected_action": [row.pk for row in rows], **more}
        return self.client.post(f"/admin/{rows[0]._meta.app_label}/{rows[0]._meta.model_name}/", values)

    def upload(self, model, content, name="file.json", **options):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        return self.submit(f"/admin/spilled/{model}/import/", file=SimpleUploadedFile(name, data), **options)

    def export(self, row, page="export"):
        return json.loads(self.client.get(self.url(row, page)).content)

    def confirm(self, response):
        assert "Nothing has been saved yet" in response.text
        return self.client.post(response.request["PATH_INFO"], _Fields(response.text).values)

    def messages(self):
        return [str(message) for message in self.client.get("/admin/").context["messages"]]


def saved(response):
    assert response.status_code == 302, errors(response)


def errors(response):
    """Every error on a form page, by field."""
    assert response.status_code == 200
    context = response.context
    form = context["adminform"].form if "adminform" in context else context["form"]
    found = {field: " ".join(problems) for field, problems in form.errors.items()}
    for inline in context.get("inline_admin_formsets") or []:
        if problems := inline.formset.non_form_errors():
            found["traits"] = " ".join(problems)
        for row in inline.formset:
            found |= {row.add_prefix(field): " ".join(problems) for field, problems in row.errors.items()}
    return found
