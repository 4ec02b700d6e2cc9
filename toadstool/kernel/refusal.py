"""The typed "no" that leaves a game unchanged."""


class Refusal(Exception):
    """A code for programs and a sentence for people. Refusals are never stored."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class Invalid(Refusal):
    """The input is malformed, whatever state the game is in."""


class Unknown(Invalid):
    """The input has a format, field or choice that is not known here. A later release may have made it."""


class Forbidden(Refusal):
    """Someone else may do this, but not the one who asked."""
