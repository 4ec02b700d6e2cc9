import { Portrait } from "../art/Portrait";
import type { AnyState } from "../types";

/** What is asked of the player in a lesson or a run. */
export function Brief({ state }: { state: AnyState }) {
  const text =
    state.lesson?.before ?? (countsInRun(state) && "One try, with no hints: clear all three by day 7.");
  if (!text) return null;
  return (
    <div class="sp-note alert good" data-brief>
      <Portrait art="owl" />
      <p>{text}</p>
    </div>
  );
}

export const countsInRun = (state: AnyState) => "run" in state && state.run !== null && !state.result.rewinds;
