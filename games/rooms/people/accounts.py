"""A guest's way to keep their games: usernames, logging in and out, and erasing it all."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from toadstool.kernel.refusal import Forbidden, Invalid, Refusal
from toadstool_games.rooms import gathering_hooks
from toadstool_games.rooms.errors import Unauthenticated
from toadstool_games.rooms.models import Credential, Player, Seat
from toadstool_games.rooms.people import bench, identity, recovery
from toadstool_games.rooms.pubsub import revisions
from toadstool_games.rooms.reading import membership, sanctions
from toadstool_games.rooms.system import row_queue
from toadstool_games.rooms.writing import results, teams

MAX_PASSWORD_LENGTH = 200


def normalise(username: str) -> str:
    return username.strip().lower()


def rename(player: Player, name: str) -> None:
    sanctions.require_voice(player)
    save_name(player, identity.clean_name(name))


@contextmanager
def renamed(player: Player, name: str) -> Iterator[None]:
    """A new name that lasts only if the block succeeds."""
    name_before, named_before = player.name, player.named
    rename(player, name)
    try:
        yield
    except Refusal:
        save_name(player, name_before, named=named_before)
        raise


def register(player: Player, username: str, password: str) -> str:
    """Returns the account's recovery code, which cannot be read again."""
    if player.username:
        raise Refusal("has_account", f"You already have the username {player.username}.")
    username = normalise(username)
    if not re.fullmatch(r"[a-z0-9_.-]{3,30}", username):
        raise Invalid("bad_username", "A username is 3 to 30 letters, digits, dots, dashes or underscores.")
    code = recovery.new_code()
    player.password, player.recovery_digest = _hashed(password), recovery.digest(code)
    player.username = username
    try:
        player.save(update_fields=["username", "password", "recovery_digest"])
    except IntegrityError:
        raise Refusal("username_taken", "That username is taken.") from None
    return code


def log_in(username: str, password: str, current: Credential | None) -> Player:
    """Ends the `current` sign-in. If it was a guest's, their games move to the account."""
    account = Player.objects.filter(username=normalise(username)).first()
    # With no such account this still hashes once, so the time taken tells nothing.
    if not check_password(password, account.password if account else "!") or account is None:
        raise Unauthenticated("bad_login", "That username and password do not match.")
    sanctions.require_welcome(account)
    _give_way(current, account)
    return account


def require_password(player: Player, password: str) -> None:
    """For what must not be open to whoever finds a browser that was left logged in."""
    if not check_password(password, player.password):
        raise Forbidden("bad_password", "That is not your password.")


def renew_recovery_code(player: Player, password: str) -> str:
    require_password(player, password)
    code = recovery.new_code()
    player.recovery_digest = recovery.digest(code)
    player.save(update_fields=["recovery_digest"])
    return code


def recover(username: str, code: str, password: str, current: Credential | None) -> tuple[Player, str]:
    """Set a new password, end every sign-in, and go on as `log_in` does. Returns the next code too."""
    hashed, next_code = _hashed(password), recovery.new_code()
    named = Player.objects.filter(username=normalise(username))
    with transaction.atomic():
        # One statement checks the code and spends it, so two requests cannot both use it.
        holder = named.filter(recovery_digest=recovery.digest(code))
        if not holder.update(password=hashed, recovery_digest=recovery.digest(next_code)):
            problem = "That username and recovery code do not match. A code works only once."
            raise Unauthenticated("bad_recovery_code", problem)
        account = named.get()
        sanctions.require_welcome(account)
        revisions.changed(membership.rooms_showing(account))
        account.credentials.all().delete()
    _give_way(current, account)
    return account, next_code


def log_out(credential: Credential) -> None:
    with transaction.atomic():
        revisions.changed(membership.rooms_showing(credential.player), revoked=credential.digest)
        credential.delete()


def erase(player: Player) -> None:
    """Names and chat go. Logs name only seats, so they stay valid."""
    withdraw(player)
    forget(player)


def withdraw(player: Player) -> None:
    """Give up their places in gatherings and teams."""
    gathering_hooks.current.withdraw(player)
    _leave_teams(player)


def forget(player: Player) -> None:
    """Deletes a player, after `withdraw` has taken them out of their teams and gatherings."""
    gathering_hooks.current.release(player, None)
    with transaction.atomic():
        revisions.changed(membership.rooms_showing(player))
        Seat.ever_held_by(player).update(alias="")
        player.reports_made.update(note="")
        # Deleting an account is no way out of a report. Each goes once a moderator has read it.
        player.reports.filter(outcome="").update(player=None)
        player.delete()


def save_name(player: Player, name: str, *, named: bool = True) -> None:
    is_new = name != player.name
    player.name, player.named = name, named
    with row_queue.atomic(f"player:{player.id}"):
        player.save(update_fields=["name", "named"])
        revisions.changed(membership.rooms_showing(player))
        if is_new:
            teams.note_new_name(player)


def _hashed(password: str) -> str:
    if len(password) > MAX_PASSWORD_LENGTH:
        raise Invalid("bad_password", f"A password can be at most {MAX_PASSWORD_LENGTH} characters long.")
    try:
        validate_password(password)
    except ValidationError as error:
        raise Invalid("bad_password", " ".join(error.messages)) from None
    return make_password(password)


def _give_way(current: Credential | None, account: Player) -> None:
    if current and current.player.username:
        log_out(current)
    elif current:
        _absorb(current.player, account)


def _absorb(guest: Player, account: Player) -> None:
    """Moves a guest's games to an account. A player has only one seat in a room, so if both have one, one is
    given up. It still counts as theirs, with its chat and results."""
    gathering_hooks.current.release(guest, account)
    for team_id in teams.evaded_by(guest, account):
        bench.leave(team_id, guest)
    with transaction.atomic():
        revisions.changed(membership.rooms_showing(guest))
        teams.hand_over(guest, account)
        taken_again = guest.seats.filter(present=True).values("room")
        account.seats.filter(present=False, room__in=taken_again).update(player=None, former_player=account)
        guest.seats.exclude(room__in=account.seats.values("room")).update(player=account)
        guest.seats.update(former_player=account)
        results.hand_over(guest, account)
        # Logging in is no way out of a mute or a report.
        guest.reports.update(player=account)
        guest.reports_made.update(reporter=account)
        account.muted_until = max(account.muted_until, guest.muted_until)
        Player.objects.filter(id=account.id, muted_until__lt=guest.muted_until).update(
            muted_until=guest.muted_until
        )
    _leave_teams(guest)
    with transaction.atomic():
        revisions.changed(membership.rooms_showing(guest))
        guest.delete()
        teams.show_present_name(account)


def _leave_teams(player: Player) -> None:
    """Nobody should wait for a player who is gone, least of all as their host."""
    for team_id in list(membership.members().filter(player=player).values_list("team", flat=True)):
        bench.leave(team_id, player)
