"""Says which of the server's words an audit of a feast has checked."""

from collections.abc import Iterator

from toadstool.rules import Action, Claim, Referee
from toadstool_festival.feast.actions import CallTime
from toadstool_festival.feast.state import Feast

# The rules refuse a setup in which these are false: see validation.py.
PROVEN = Claim("that the clues are true"), Claim("that three stars can be won")
# An operator can edit a level, and bots may play better in the next release.
LEVEL = Claim("the level", solved=False)
STAND_IN = Claim("the bot's choices when time was called", "rounds in which a bot stood in", solved=False)


class FeastReferee(Referee):
    def opening(self, state: Feast) -> Iterator[Claim]:
        yield from (*PROVEN, LEVEL)

    def answer(self, state: Feast, action: Action) -> Iterator[Claim]:
        if isinstance(action, CallTime):
            yield STAND_IN
