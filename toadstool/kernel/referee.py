"""A second opinion on what a server supplied. The rules take a grade or a hint on trust, so that replay stays
quick and never depends on a solver. Only an audit works them out again."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec

from toadstool.kernel.rules import Action


class Claim(msgspec.Struct, frozen=True):
    """What a Referee checked, in words that can follow "Solved again:" or "Taken on trust:" in a verdict."""

    one: str  # such as "a hint"
    many: str = ""  # such as "hints", if a log can hold several
    solved: bool = True  # False if it cannot be worked out again, or that would have been too much work


class Referee:
    """Lets an audit check what the server worked out for the rules, such as a hint or a puzzle's grade.

    Name a subclass in `Answers.referees`. Its methods return the claims that they have checked, and raise a
    Refusal at a false one. One instance checks one log, or all the logs of a gathering's round. A log may be
    hostile, so limit the work. It runs in a process with no Django.
    """

    def opening(self, state: Any) -> Iterable[Claim]:
        """Check what `Variant.open` put in event 0, given the first state."""
        return ()

    def answer(self, state: Any, action: Action) -> Iterable[Claim]:
        """Check what `Answers.answer` put in an action. Every action comes here, with the state before it."""
        return ()


Referees = Mapping[str, Callable[[], Referee]]  # by rules version


def in_words(claims: Counter[Claim], *, solved: bool) -> list[str]:
    return [
        f"{count:,} {claim.many}" if count > 1 and claim.many else claim.one
        for claim, count in claims.items()
        if claim.solved == solved
    ]
