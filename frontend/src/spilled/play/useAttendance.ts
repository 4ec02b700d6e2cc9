import { useEffect } from "preact/hooks";
import type { AnyProps, PuzzleProps } from "../types";
import type { Plan } from "./usePlan";

const SIGNS_OF_USE = ["click", "keydown", "visibilitychange"];

/** Tells the table what only this page knows: that its player is back, or had begun a move. */
export function useAttendance(table: PuzzleProps, plan: Plan): void {
  useReturn(table);
  useKeptTurn(table, plan);
}

export const isAway = ({ state, seat }: AnyProps) => seat !== null && !!state.away?.includes(seat);

/** Sends `back` when the page is opened, focused or touched, but not while it is merely left open. */
export function useReturn(table: AnyProps): void {
  const away = table.live && table.state.status === "playing" && isAway(table);

  useEffect(() => {
    if (!away) return;
    let sending = false;
    const comeBack = async () => {
      if (sending || document.hidden) return;
      sending = true;
      // Another tab may have sent it first, so a refusal is ignored.
      await table.act({ type: "back" });
      sending = false;
    };
    // With no steps yet, the page has only just been opened.
    if (table.steps.length === 0) void comeBack();
    for (const sign of SIGNS_OF_USE) document.addEventListener(sign, comeBack);
    return () => SIGNS_OF_USE.forEach((sign) => document.removeEventListener(sign, comeBack));
  }, [away]);
}

function useKeptTurn({ state, seat, act }: PuzzleProps, plan: Plan): void {
  const displaced = seat !== null && state.displaced === seat;
  useEffect(() => {
    const begun = plan.slot !== null || plan.area !== null;
    if (displaced && begun) void act({ type: "keep_turn", turn: state.turn });
  }, [displaced]);
}
