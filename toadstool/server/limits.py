"""A game's own rate limits."""

from limits import parse

from toadstool_games.rooms.system import limits


class RateLimit:
    """A limit on how often something is done.

    Declare it at the top level of a module, with a name that begins with the game's:

        REROLLS = RateLimit("acorns.rerolls", "10 per hour", "rerolls")
    """

    def __init__(self, name: str, rate: str, what: str) -> None:
        if "." not in name:
            raise ValueError(f"A rate limit's name must begin with its game's, as in 'acorns.{name}'.")
        self.name = name
        limits.RATES[name] = parse(rate), what

    def spend(self, key: str = "everyone") -> None:
        """Count one use by `key`. Past the limit, this raises a refusal that says when to try again."""
        limits.spend(self.name, key)
