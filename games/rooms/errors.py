"""The refusals that come from the server rather than from the rules, and each kind's HTTP status."""

from toadstool.kernel.differences import Difference
from toadstool.kernel.refusal import Forbidden, Invalid, Refusal


class Unauthenticated(Refusal):
    pass


class NotFound(Refusal):
    """A Refusal that the API answers with 404."""


class Unplayable(Refusal):
    """The room's log is whole, but the code of its game is missing, changed or faulty."""


class NotInstalled(Unplayable):
    """This server lacks the room's rules."""


class RulesChanged(Unplayable):
    """The rules were edited and kept their version, so they no longer replay the room as it was played."""

    def __init__(self, version: str, difference: Difference) -> None:
        super().__init__(
            "rules_changed",
            f"The rules {version} have been changed since this game was played, and event {difference.seq} "
            "no longer comes out as it did. The room's log is kept.",
        )
        self.version = version
        self.difference = difference  # for the operator alone, as it may hold a sealed game's secrets


class GameFault(Unplayable):
    """A game's code raised an exception or broke a limit. The guard has logged it."""

    def __init__(self, detail: str, room: str | None) -> None:
        super().__init__("game_fault", detail)
        self.room = room


class Overrun(GameFault):
    """It ran past its time limit."""


class StateSpoiled(GameFault):
    """It changed a state in place, so the table that holds that state must not be used again."""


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


def past_game() -> Refusal:
    return Refusal("past_game", "The team has gone on to another game, so this one is only a record.")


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
