import { useEffect, useState } from "preact/hooks";

const TICK = 100;

/** Whole seconds until `deadline`, by the clock `now`. Null if there is no deadline. */
export function useCountdown(deadline: number | null, now: () => number): number | null {
  const secondsLeft = () => (deadline === null ? null : Math.max(0, Math.ceil((deadline - now()) / 1000)));
  // The deadline is part of this state, or reaching 0 for a second deadline would not count as a change.
  const [, redrawFor] = useState("");

  useEffect(() => {
    if (deadline === null) return;
    const timer = setInterval(() => redrawFor(`${deadline} ${secondsLeft()}`), TICK);
    return () => clearInterval(timer);
  }, [deadline]);

  return secondsLeft();
}
