"""Who sits with whom."""

from collections.abc import Sequence


def spread(players: Sequence[int], size: int) -> list[list[int]]:
    """Spreads the players over as few tables as possible, whose sizes differ by at most one."""
    count = -(-len(players) // size)
    return [list(players[first::count]) for first in range(count)]


def keep(players: Sequence[int], size: int, before: Sequence[Sequence[int]]) -> list[list[int]]:
    """Those who sat together stay so, as far as they fit. The others fill the gaps, and then new tables."""
    present = set(players)
    stayed = ([member for member in group if member in present][:size] for group in before)
    groups = [group for group in stayed if group]
    # A player who sat alone has no team to keep together.
    if all(len(group) == 1 for group in groups):
        return spread(players, size)
    kept = {member for group in groups for member in group}
    others = [member for member in players if member not in kept]
    missing = -(-len(players) // size) - len(groups)
    groups += [[] for _ in range(missing)]
    for member in others:
        min(groups, key=len).append(member)
    return groups


def playable(groups: Sequence[Sequence[int]], least: int, most: int) -> list[list[int]]:
    """The same tables, except that any with too few is filled up or broken up. Whoever is left over then,
    as the fifth at a game for exactly two, sits the round out."""
    tables = [list(group) for group in groups]
    spare: list[int] = []
    while tables and sum(map(len, tables)) + len(spare) < least * len(tables):
        smallest = min(reversed(tables), key=len)
        tables.remove(smallest)
        spare += smallest
    for member in spare if tables else ():
        if len(smallest := min(tables, key=len)) < most:
            smallest.append(member)
    while tables and len(smallest := min(tables, key=len)) < least:
        smallest.append(max(tables, key=len).pop())
    return tables
