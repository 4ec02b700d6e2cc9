// Who holds which hand, read from the view.
import type { Wire } from "../../sdk";
import type { Critter, HandsState, HandsProps } from "../types";

export type Holding = Wire["SpilledHandView"];

export const placeOn = (state: HandsState, day: number) => (day - 1) % state.hands.length;
export const todaysHand = (state: HandsState): Holding => state.hands[placeOn(state, state.day)]!;
export const ownHand = (state: HandsState): Holding | null => state.hands[state.place ?? -1] ?? null;
export const freePlaces = (state: HandsState) => state.hands.filter((hand) => hand.seat === null).length;
export const isGathering = (state: HandsState) => state.status === "playing" && state.awaiting === null;

export const ownCards = (state: HandsState): Critter[] =>
  ownHand(state)?.critters.filter((critter) => critter !== null) ?? [];

export function holderName({ seat: viewer, nameOf }: HandsProps, { seat }: Holding): string {
  if (seat === null) return "Free place";
  return seat === viewer ? "You" : nameOf(seat);
}

/** The places in the order of play, beginning with `first`. */
export function roundFrom(state: HandsState, first: number): number[] {
  return state.hands.map((_, step) => (first + step) % state.hands.length);
}
