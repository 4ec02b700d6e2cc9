import { Portrait } from "../art/Portrait";
import type { AnyState, State } from "../types";
import { counted } from "../../sdk";

/** What is asked of the player in a lesson or a run. */
export function Brief({ state }: { state: AnyState }) {
  const text =
    state.lesson?.before ??
    (countsInRun(state) &&
      `Position ${state.run}. Clear all three areas by day\u00a07, in one try and with no hints.`);
  if (!text) return null;
  return (
    <div class="sp-note alert good" data-brief>
      <Portrait art="owl" />
      <p>{text}</p>
    </div>
  );
}

export const countsInRun = (state: AnyState): state is State & { run: number } =>
  "run" in state && state.run !== null && !state.result.rewinds;

/** A run belongs to seat 0, who opened its position. */
export function runAtStake(state: AnyState, seat: number): string | null {
  if (seat !== 0 || state.status !== "playing" || !countsInRun(state)) return null;
  const wins = state.run > 1 ? `, with ${counted(state.run - 1, "win")}` : "";
  return `This ends your endgame run${wins}.`;
}
