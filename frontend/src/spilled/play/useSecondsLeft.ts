import { useEffect, useState } from "preact/hooks";
import type { Table } from "../types";

const TICK = 500;

/** Seconds until anyone may take over or close the vote, by the server's clock. Null if nobody is on the clock. */
export function useSecondsLeft({ state, live, now }: Table): number | null {
  const { awaiting } = state;
  const due = awaiting?.task === "vote" ? state.closable_at : awaiting?.takeover_at;
  const deadline = live ? (due ?? null) : null;
  const secondsLeft = () => (deadline === null ? null : Math.max(0, Math.ceil((deadline - now()) / 1000)));
  const [, redrawFor] = useState(secondsLeft);

  useEffect(() => {
    if (deadline === null) return;
    const timer = setInterval(() => redrawFor(secondsLeft()), TICK);
    return () => clearInterval(timer);
  }, [deadline]);

  return secondsLeft();
}
