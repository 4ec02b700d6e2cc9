"""People taking turns at one device, and a guest moving to another."""

import secrets

from django.db import transaction

from toadstool.kernel.refusal import Forbidden, Refusal
from toadstool_games.rooms.errors import NotFound
from toadstool_games.rooms.models import Credential, Player
from toadstool_games.rooms.models.people import DeviceLink
from toadstool_games.rooms.people import accounts, tokens
from toadstool_games.rooms.people.devices import Device
from toadstool_games.rooms.system import clock

LINK_LIFETIME = 300_000  # milliseconds


@transaction.atomic
def step_aside(device: Device, current: Credential | None) -> None:
    """Sign out whoever is at the device. A guest can come back with a press, and an account by logging in."""
    if current is None:
        return
    accounts.log_out(current)
    if not current.player.username:
        device.remember(current.player)


@transaction.atomic
def switch(device: Device, current: Credential | None, guest: Player) -> str:
    """Returns the guest's token."""
    step_aside(device, current)
    return device.sign_in(guest)


def known_guest(device: Device, guest_id: int) -> Player:
    found = device.guests().filter(player_id=guest_id).select_related("player").first()
    if found is None:
        raise NotFound("no_guest", "This device no longer remembers them. If they took a username, log in.")
    return found.player


def forget(device: Device, guest_id: int) -> None:
    """The guest and their games stay, for any other device that they have."""
    device.guests().filter(player_id=guest_id).delete()


def offer_link(guest: Player) -> tuple[str, int]:
    """A key that signs another device in as this guest, and when it expires. It replaces any earlier one."""
    if guest.username:
        raise Refusal("has_account", "You have an account, so log in on the other device.")
    key, expires = secrets.token_hex(16), clock.now() + LINK_LIFETIME
    DeviceLink.objects.update_or_create(
        player=guest, defaults={"digest": tokens.digest(key), "expires": expires}
    )
    return key, expires


def guest_offered_by(key: str) -> Player:
    links = DeviceLink.objects.filter(expires__gt=clock.now(), player__username=None)
    link = links.filter(digest=tokens.digest(key)).select_related("player").first()
    if link is None:
        raise _bad_key()
    return link.player


@transaction.atomic
def claim_link(device: Device, current: Credential | None, key: str) -> tuple[Player, str]:
    """Switch this device to the guest who made the link. Returns them and their token."""
    guest = guest_offered_by(key)
    # Of two devices that race for a link, only one deletes it.
    deleted, _ = DeviceLink.objects.filter(digest=tokens.digest(key)).delete()
    if not deleted:
        raise _bad_key()
    return guest, switch(device, current, guest)


def _bad_key() -> Forbidden:
    return Forbidden("bad_key", "That link has been used, or has expired. Make another on the first device.")
