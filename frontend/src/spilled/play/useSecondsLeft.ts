import { useCountdown } from "../../sdk";
import type { PuzzleProps } from "../types";

/** Seconds until anyone may take over or close the vote, by the server's clock. Null if nobody is on the clock. */
export function useSecondsLeft({ state, live, now }: PuzzleProps): number | null {
  const { awaiting } = state;
  const due = awaiting?.task === "vote" ? state.closable_at : awaiting?.takeover_at;
  return useCountdown(live ? (due ?? null) : null, now);
}
