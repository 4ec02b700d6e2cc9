import { variantOf } from "../lib/catalogue";
import { isMatch } from "../lib/match";
import type { Room } from "../live/connection";

/** Whether somebody can sit down in another's place now. Once a game has left its waiting room, nobody can. */
export function allowsSwaps(room: Room): boolean {
  const { state } = room;
  const hasBegun = isMatch(state) && !state.waiting_room;
  return state.status === "playing" && (!hasBegun || Boolean(variantOf(room)?.players.drop_in));
}
