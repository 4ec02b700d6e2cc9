"""A guest's way to keep their games: usernames, logging in and out, and erasing it all."""

import re
from contextlib import suppress

from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from games.kernel.refusal import Invalid, Refusal
from games.rooms.errors import Unauthenticated
from games.rooms.models import Credential, Message, Player, new_code
from games.rooms.news import revisions
from games.rooms.people import identity
from games.rooms.writing.submit import submit

MAX_PASSWORD_LENGTH = 200


def normalise(username: str) -> str:
    return username.strip().lower()


def rename(player: Player, name: str) -> None:
    player.name = identity.clean_name(name)
    with transaction.atomic():
        player.save(update_fields=["name"])
        revisions.changed(_rooms_of(player))


def register(player: Player, username: str, password: str) -> None:
    if player.username:
        raise Refusal("has_account", f"You already have the username {player.username}.")
    username = normalise(username)
    if not re.fullmatch(r"[a-z0-9_.-]{3,30}", username):
        raise Invalid("bad_username", "A username is 3 to 30 letters, digits, dots, dashes or underscores.")
    if len(password) > MAX_PASSWORD_LENGTH:
        raise Invalid("bad_password", f"A password can be at most {MAX_PASSWORD_LENGTH} characters long.")
    try:
        validate_password(password)
        player.username, player.password = username, make_password(password)
        player.save(update_fields=["username", "password"])
    except ValidationError as error:
        raise Invalid("bad_password", " ".join(error.messages)) from None
    except IntegrityError:
        raise Refusal("username_taken", "That username is taken.") from None


def log_in(username: str, password: str, current: Credential | None) -> Player:
    """Ends the `current` sign-in. If it was a guest's, their games move to the account."""
    account = Player.objects.filter(username=normalise(username)).first()
    # With no such account this still hashes once, so the time taken tells nothing.
    if not check_password(password, account.password if account else "!") or account is None:
        raise Unauthenticated("bad_login", "That username and password do not match.")
    if current and current.player.username:
        log_out(current)
    elif current:
        _absorb(current.player, account)
    return account


def log_out(credential: Credential) -> None:
    with transaction.atomic():
        revisions.changed(_rooms_of(credential.player), revoked=credential.digest)
        credential.delete()


def erase(player: Player) -> None:
    """Names and chat go. Logs name only seats, so they stay valid."""
    _leave_rooms(player)
    with transaction.atomic():
        revisions.changed(_rooms_of(player))
        Message.objects.filter(seat__player=player).delete()
        player.delete()


def _absorb(guest: Player, account: Player) -> None:
    with transaction.atomic():
        revisions.changed(_rooms_of(guest))
        # A player has one seat a room: one that the account has left gives way to the guest's.
        given_up = account.seats.filter(present=False, room__in=guest.seats.values("room"))
        Message.objects.filter(seat__in=given_up).delete()
        given_up.update(player=None)
        guest.seats.exclude(room__in=account.seats.values("room")).update(player=account)
    erase(guest)


def _leave_rooms(player: Player) -> None:
    """Nobody should wait for a player who is gone, least of all as their host."""
    credential = identity.digest(identity.issue_token(player))
    for seat in player.seats.filter(present=True):
        with suppress(Refusal):  # a full log takes no more events, and must not block the erasure
            submit(seat.room_id, credential, new_code(), {"type": "leave"})


def _rooms_of(player: Player) -> list[str]:
    return list(player.seats.values_list("room_id", flat=True))
