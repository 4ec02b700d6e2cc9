"""Who sits with whom."""

from collections.abc import Sequence


def spread(players: Sequence[int], size: int) -> list[list[int]]:
    """As few tables as will do, none with two more than another."""
    count = -(-len(players) // size)
    return [list(players[first::count]) for first in range(count)]


def keep(players: Sequence[int], size: int, before: Sequence[Sequence[int]]) -> list[list[int]]:
    """Those who sat together stay so, as far as they fit. The others fill the gaps, and then new tables."""
    present = set(players)
    stayed = ([member for member in group if member in present][:size] for group in before)
    groups = [group for group in stayed if group]
    # People who played alone have no company to keep.
    if all(len(group) == 1 for group in groups):
        return spread(players, size)
    kept = {member for group in groups for member in group}
    others = [member for member in players if member not in kept]
    missing = -(-len(players) // size) - len(groups)
    groups += [[] for _ in range(missing)]
    for member in others:
        min(groups, key=len).append(member)
    return groups
