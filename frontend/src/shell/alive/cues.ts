// What a step sounds like. A game chooses the sounds of its moves; turns and endings are the same in every game.
import type { Cue, Sound, Step, View } from "../../sdk/contract";
import type { HostedBoard } from "../boards/host";
import { statusFor } from "../lib/match";
import type { Live } from "../live/connection";

const SEATING = ["join", "leave", "remove"];
const ENDINGS: Partial<Record<string, Sound>> = { won: "won", lost: "lost" };
const BREATH = 350;
// A step older than this was delayed, as by a sleeping phone, and makes no sound.
const FRESH_MS = 10_000;

/** The latest step, if it is happening now. After a break, the link is not live until it has caught up. */
export function happening({ link, steps }: Live, now: number): Step<View> | null {
  const step = steps.at(-1);
  return step && link === "live" && now - Date.parse(step.event.at) < FRESH_MS ? step : null;
}

/** Whether others are waiting for this seat. */
export function isTurnOf(seat: number | null, state: View, board: HostedBoard): boolean {
  if (seat === null || state.status !== "playing" || state.seats.length < 2) return false;
  return board.expected(state)?.includes(seat) ?? false;
}

/** Whether a player here may have to wait: for the others' moves, or for the table to fill. */
export function mayWait(state: View, board: HostedBoard): boolean {
  const expected = board.expected(state);
  if (!expected) return false;
  return state.seats.length > 1 || (state.status === "playing" && expected.length === 0);
}

/** `moves` accompany the animation. `call` then signals a turn or an ending, even from a hidden tab. */
export function cuesOf(step: Step<View>, board: HostedBoard, seat: number | null) {
  const moves = board.sounds(step) ?? plainly(step);
  const sound = callOf(step, board, seat);
  return { moves, call: sound && { sound, at: (moves.at(-1)?.at ?? 0) + BREATH } };
}

function plainly({ event }: Step<View>): Cue[] {
  if (event.action.type === "close") return [];
  return [{ sound: SEATING.includes(String(event.action.type)) ? "tick" : "move", at: 0 }];
}

function callOf({ before, after }: Step<View>, board: HostedBoard, seat: number | null): Sound | null {
  if (!before) return null;
  if (before.status === "playing" && after.status !== "playing")
    return ENDINGS[statusFor(after, seat)] ?? null;
  return isTurnOf(seat, after, board) && !isTurnOf(seat, before, board) ? "turn" : null;
}
