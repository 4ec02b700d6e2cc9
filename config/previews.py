"""What a chat app shows for a link. It fetches the page signed out and caches it, so no preview names a
player."""

import msgspec
from django.conf import settings
from msgspec.structs import replace

from toadstool.game import Preview
from toadstool.variants import defines
from toadstool_games.rooms import registry
from toadstool_games.rooms.models import Listing, Result
from toadstool_games.rooms.reading import access, membership

POSTER = "toadstool/pictures/toadstool.png"

SITE = Preview(settings.SITE_NAME, "Small woodland games to play with friends, watch live and replay.")
# One answer for a private room, a hidden one, and one that does not exist.
SOME_ROOM = Preview(
    f"A game on {settings.SITE_NAME}", "Open the link to find your table. There is no sign-up."
)
# Looking the code up would let anyone try codes without limit.
GATHERING = Preview(
    f"Join a gathering on {settings.SITE_NAME}",
    "Everyone plays at once, each on their own phone. There is no sign-up.",
    "toadstool/pictures/gathering.png",
)


def of_room(room_id: str, *, or_later: bool = False) -> Preview:
    """A team's link names its first game all evening, so `or_later` tells of the one that it leads to."""
    listing = Listing.objects.select_related("room").filter(room_id=room_id).first()
    if listing is None or listing.room.restricted:
        return SOME_ROOM
    if or_later and listing.room.past and listing.room.team_id:
        current = membership.latest_room(listing.room.team_id)
        listing = current.listing if access.may_lead_to(listing.room, current) else listing
    variant = registry.variant_with(listing.rules)
    if variant is None:
        return SOME_ROOM
    preview = variant.preview(msgspec.json.decode(listing.summary))
    if listing.status == "finished" and not defines(variant, "preview"):
        return replace(preview, description=_final_score(listing))
    return preview


def _final_score(listing: Listing) -> str:
    """Such as "Final score: 5, 3, 2.", in which a team counts once."""
    results = Result.objects.filter(room=listing.room_id).exclude(status=Result.LEFT).order_by("rank", "id")
    sides = {(each.team, each.seat_id if each.team is None else None): each.points for each in results}
    return f"Final score: {', '.join(map(str, sides.values()))}."
