"""The words of a shared link. None tells a card or an area, as whoever sees it may yet play that deal."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date

from msgspec.structs import replace

from toadstool.game import Preview
from toadstool.server import NotFound
from toadstool_games.spilled.dealing import challenges
from toadstool_games.spilled.engine.views import Summary

_PUZZLE = "Send one critter a day, and gather every spilled mushroom within the week."
_HANDS = "One puzzle, and cards that only you can see."
_POSTER = "toadstool/pictures/{}.png"

_PAGES = {
    "trail": ("The trail", "Short lessons in Spilled Mushrooms, one idea at a time."),
    "run": ("The endgame run", "Positions of Spilled Mushrooms that get harder until your first miss."),
    "tutorial": ("Learn Spilled Mushrooms in a minute", _PUZZLE),
    "cards": ("The cards of Spilled Mushrooms", "Every critter and area, and what it does."),
    "deal": ("A deal from a friend", _PUZZLE),
}


def of_room(game: Summary) -> Preview:
    """It does not say on which day a puzzle was won, as that would hint at the solution."""
    ending = {"won": ": won", "lost": ": out of time", "closed": ": ended early"}.get(game.status, "")
    if game.daily:
        return _daily(game.daily, ending)
    if game.places:
        return Preview(f"Hands for {game.places}{ending}", _HANDS, _POSTER.format("hands"))
    name = "endgame run" if game.run else game.title or game.difficulty
    title = f"Spilled Mushrooms ({name})" if name else "Spilled Mushrooms"
    return Preview(title + ending, _PUZZLE, _POSTER.format("spilled"))


def of_page(page: str, query: Mapping[str, str]) -> Preview:
    if page == "daily":
        with suppress(ValueError):
            return _daily(date.fromisoformat(query.get("date", "")))
        return _daily(None)
    if page == "deal":
        with suppress(NotFound):
            return _shared(challenges.game_of(challenges.find(query.get("code", ""))))
    return Preview(*_PAGES[page], _POSTER.format("spilled"))


def _shared(game: Summary) -> Preview:
    """The sender's result waits until the friend has one too."""
    invitation = "A friend has sent you their deal. Play the same cards, and then compare results."
    if game.daily:
        return replace(_daily(game.daily), description=invitation)
    kind = f"{game.difficulty} deal" if game.difficulty else "deal"
    name, poster = ("Hands", "hands") if game.places else ("Spilled Mushrooms", "spilled")
    return Preview(f"Can you win this {kind} of {name}?", invitation, _POSTER.format(poster))


def _daily(day: date | None, ending: str = "") -> Preview:
    when = f", {day.day} {day:%B %Y}" if day else ""
    return Preview(f"The daily puzzle{when}{ending}", _PUZZLE, _POSTER.format("daily"))
