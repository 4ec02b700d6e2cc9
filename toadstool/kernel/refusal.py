"""The typed "no" that leaves a game unchanged."""


class Refusal(Exception):
    """Raise it to say no to a move: `Refusal("no_card", "You do not hold that card.")`.

    The `code` is for programs, and the `detail` is shown to the player. Nothing is stored.
    """

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class Invalid(Refusal):
    """A Refusal of input that is malformed, whatever state the game is in."""


class Unknown(Invalid):
    """The input has a format, field or choice that is not known here. A later release may have made it."""


class Forbidden(Refusal):
    """A Refusal of something that others may do, but not the one who asked."""
