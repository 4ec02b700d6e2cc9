"""The words of a shared link. None tells a card or an area, as whoever sees it may yet play that deal."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date

from games.spilled.engine.views import Summary
from toadstool.game import Preview

_PUZZLE = "Send one critter a day, and gather every spilled mushroom within the week."
_HANDS = "One puzzle, and cards that only you can see."
_POSTER = "toadstool/pictures/{}.png"


def of_room(game: Summary) -> Preview:
    won = "won" if game.daily else f"won on day {game.day}"
    ending = {"won": f": {won}", "lost": ": out of time", "closed": ": ended early"}.get(game.status, "")
    if game.places:
        return Preview(f"Hands for {game.places}{ending}", _HANDS, _POSTER.format("hands"))
    if game.daily:
        return _daily(game.daily, ending)
    name = game.title or game.difficulty
    title = f"Spilled Mushrooms ({name})" if name else "Spilled Mushrooms"
    return Preview(title + ending, _PUZZLE, _POSTER.format("spilled"))


def of_page(page: str, query: Mapping[str, str]) -> Preview:
    if page == "daily":
        with suppress(ValueError):
            return _daily(date.fromisoformat(query.get("date", "")))
        return _daily(None)
    title = "Can you win this deal of Spilled Mushrooms?" if page == "deal" else "Spilled Mushrooms"
    return Preview(title, _PUZZLE, _POSTER.format("spilled"))


def _daily(day: date | None, ending: str = "") -> Preview:
    when = f", {day.day} {day:%B %Y}" if day else ""
    return Preview(f"The daily puzzle{when}{ending}", _PUZZLE, _POSTER.format("daily"))
