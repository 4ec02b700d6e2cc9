// A reel is a log with each event's edits to the state, so the browser replays without knowing any rules.
import type { Step, View } from "../../sdk/contract";
import type { Wire } from "../../sdk/wire";

export type Steps = Step<View>[];

/** Each state shares whatever did not change with the one before, so 20,000 of them fit in memory. */
export function unwind(reel: Wire["Still"][], from: View | null = null): Steps {
  let state = from;
  return reel.map(({ event, changes }) => {
    const before = state;
    state = changes.reduce<unknown>((value, change) => edited(value, change, 0), before) as View;
    return { event, before, after: state };
  });
}

function edited(target: unknown, change: Wire["Change"], depth: number): unknown {
  const key = change.path[depth];
  if (key === undefined) return change.value ?? null;
  const op = depth === change.path.length - 1 ? change.op : "replace";

  if (Array.isArray(target)) {
    const copy = [...target];
    const index = key === "-" ? copy.length : Number(key);
    if (op === "remove") copy.splice(index, 1);
    else copy.splice(index, op === "add" ? 0 : 1, edited(target[index], change, depth + 1));
    return copy;
  }
  const fields = target as Record<string, unknown>;
  const copy = { ...fields, [key]: edited(fields[key], change, depth + 1) };
  if (op === "remove") delete copy[key];
  return copy;
}
