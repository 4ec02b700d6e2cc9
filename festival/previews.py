"""The words of a shared link."""

from toadstool.game import Preview
from toadstool_festival.engine.view import Glimpse
from toadstool_festival.feast.views import FeastGlimpse


def of_feast(feast: FeastGlimpse) -> Preview:
    stars = f" {'★' * feast.stars}" if feast.outcome == "won" else ""
    return Preview(
        f"Feast for {feast.places} ({feast.title}){_ending(feast)}{stars}",
        "Feed the guests before they leave. Everyone chooses at once, and each knows a secret.",
        "toadstool/pictures/feast.png",
    )


def of_sandbox(festival: Glimpse) -> Preview:
    return Preview(
        f"Mushroom Festival ({festival.title}){_ending(festival)}",
        "Forage for one shared table, and feed every guest.",
        "toadstool/pictures/festival.png",
    )


def _ending(game: Glimpse | FeastGlimpse) -> str:
    if not game.outcome and not game.closed:
        return ""
    return f": {game.outcome or 'ended'} with {game.content} of {game.guests} guests content"
