"""The refusals that come from the server rather than from the rules, and each kind's HTTP status."""

from games.kernel.refusal import Forbidden, Invalid, Refusal


class Unauthenticated(Refusal):
    pass


class NotFound(Refusal):
    pass


class NotInstalled(Refusal):
    """The room is whole, but this server lacks its rules."""


class TooLarge(Refusal):
    pass


class Throttled(Refusal):
    retry_after = 1


class Unavailable(Refusal):
    """Try again. An action refused this way may or may not have been saved, so resend it with the same id."""


_STATUSES = {
    Invalid: 400,
    Unauthenticated: 401,
    Forbidden: 403,
    NotFound: 404,
    TooLarge: 413,
    Throttled: 429,
    Unavailable: 503,
}


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 409)


def no_room() -> NotFound:
    return NotFound("no_room", "There is no such room, or it is private.")


def gathering_table() -> Forbidden:
    return Forbidden("gathering_table", "This table belongs to a gathering, which decides who plays what.")


def no_typing() -> Refusal:
    return Refusal("no_table_talk", "In class mode nobody can type for others to read. You can react.")


def not_installed(what: str) -> NotInstalled:
    return NotInstalled("not_installed", f"{what} is not installed on this server. The room's log is kept.")


def not_signed_in() -> Unauthenticated:
    return Unauthenticated("not_signed_in", "Sign in first. A program gets a token from POST /api/v1/guests.")


def bad_token() -> Unauthenticated:
    return Unauthenticated("bad_token", "That token is not valid. Make a new guest.")


def held_up() -> Unavailable:
    return Unavailable("unavailable", "Something is holding up this game. Try again in a moment.")


def too_large(limit: int) -> TooLarge:
    size = f"{limit // 2**20} MiB" if limit >= 2**20 else f"{limit // 2**10} KiB"
    return TooLarge("too_large", f"That is over the size limit of {size}.")
