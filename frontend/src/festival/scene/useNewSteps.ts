import { useLayoutEffect, useRef } from "preact/hooks";
import type { FestivalStep } from "../types";

/** Whenever the board moves, calls `show` with the steps that led there. After a jump there are none. */
export function useNewSteps(seq: number, steps: FestivalStep[], show: (fresh: FestivalStep[]) => void) {
  const shown = useRef(seq);
  useLayoutEffect(() => {
    show(steps.filter((step) => step.event.seq > shown.current));
    shown.current = seq;
  }, [seq]);
}
