// A step of Hands, cut into the moments that are watched.
import type { Sequence, Step } from "../../sdk";
import { framesOf, withNewcomer, type Frame } from "../scene/frames";
import { wholeDay } from "../scene/scene";
import { factsOf, findFact, type Critter, type FactOf, type HandsProps, type HandsState } from "../types";
import { placeOn } from "./holders";

export interface Beat {
  /** The state to draw, which may be older than the live one. */
  state: HandsState;
  /** The game once this step is over. */
  after: HandsState;
  /** The day that is playing out. */
  frame?: Frame;
  shown?: FactOf<"shown">;
  milliseconds: number;
}

const TURN_OVER = 650;
const STILL = 1800;
const SHOWING = 2600;

/** Every step is shown in turn, however quickly bots made them. A replay shows only the one under its cursor. */
export const sequencesOf = ({ steps, live }: HandsProps): Sequence<Beat>[] =>
  steps
    .slice(live ? 0 : -1)
    .map((step) => ({ key: step.event.hash, beats: (still) => beatsOf(step, still) }));

/** Without motion, a day that someone else played is one picture, and the viewer's own needs none. */
export function beatsOf({ event, before, after }: Step<HandsState>, still = false): Beat[] {
  const facts = factsOf(event);
  const shown = findFact(facts, "shown");
  if (shown) return [{ state: after, after, shown, milliseconds: SHOWING }];
  if (!before || !findFact(facts, "dawned")) return [];

  const played = findFact(facts, "played");
  const morning = withNewcomer(before.cards, before, facts);
  const state = played ? turnedOver(before, played.slot, morning.queue[0]!) : before;
  const beat = (frame: Frame) => ({ state, after, frame, milliseconds: frame.milliseconds });
  const own = before.place === placeOn(before, before.day) && !findFact(facts, "took_over");

  if (still) {
    const scene = { ...wholeDay(morning, facts), played: played?.critter.id };
    return own ? [] : [beat({ phase: "gather", facts, scene, milliseconds: STILL })];
  }
  const frames = framesOf(morning, facts);
  if (played && !own) {
    frames.unshift({ phase: "arrive", facts: [played], scene: morning, milliseconds: TURN_OVER });
  }
  return frames.map(beat);
}

function turnedOver(state: HandsState, slot: number, critter: Critter): HandsState {
  const place = placeOn(state, state.day);
  const hand = state.hands[place]!;
  return {
    ...state,
    hands: state.hands.with(place, { ...hand, critters: hand.critters.with(slot, critter) }),
  };
}
