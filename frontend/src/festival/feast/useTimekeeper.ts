import { useEffect } from "preact/hooks";
import { clockEnds } from "./scene/beats";
import { ownPlace, type FeastProps } from "./types";
import { awaited } from "./words/prompts";

const TURN = 700;
const RETRY = 2000;
const SETTLED = ["stale", "game_over"];

/**
 * The server keeps no timer, so a page calls time: when the round clock runs out, or when nobody who is here has
 * yet to choose. The page of a player who is away keeps quiet, or a deserted game would play itself to the end.
 */
export function useTimekeeper(table: FeastProps): void {
  const { state, seat, here, isBot, now, act } = table;
  const { round } = state;
  const waits = awaited(state).length > 0;
  const due = waits ? clockEnds(state) : state.due_at;
  const own = ownPlace(table);
  const calls = !!own && (waits ? state.clock !== null && !own.away : own.chosen);
  // Each player, and each of their tabs, waits a different time, so that usually only one of them sends it.
  const turn = state.places.filter(
    (other) =>
      other.seat !== null &&
      other.seat < (seat ?? 0) &&
      here.includes(other.seat) &&
      !isBot(other.seat) &&
      !other.away,
  ).length;

  useEffect(() => {
    if (!calls || due === null) return;
    let wanted = true;
    const call = async () => {
      const outcome = await act({ type: "call_time", round });
      if (wanted && !outcome.ok && !SETTLED.includes(outcome.code)) timer = setTimeout(call, RETRY);
    };
    let timer = setTimeout(call, Math.max(0, due - now()) + TURN * (turn + 0.2 + 0.6 * Math.random()));
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [calls, due, round, turn]);
}
