"""Playing a reel back, as the browser does."""

import copy


def apply(state, changes):
    root = [copy.deepcopy(state)]
    for change in changes:
        *parents, last = [0, *change["path"]]
        holder = root
        for key in parents:
            holder = holder[key]
        if change["op"] == "remove":
            del holder[last]
        elif change["op"] == "add" and isinstance(holder, list):
            holder.insert(last, change.get("value"))
        else:
            holder[last] = change.get("value")
    return root[0]


def states(stills, state=None):
    for still in stills:
        state = apply(state, still["changes"])
        yield state
