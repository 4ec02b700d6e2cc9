// A day, cut into the few frames of its animation.
import type { Sequence } from "../../sdk";
import { findFact, type Faces, type Fact } from "../types";
import { critterFace } from "../words/names";
import { advance, type Scene } from "./scene";

export type Phase = "arrive" | "effects" | "gather" | "clear" | "night" | "age";

export interface Frame {
  phase: Phase;
  facts: Fact[];
  scene: Scene;
  milliseconds: number;
}

const MILLISECONDS: Record<Phase, number> = {
  arrive: 480,
  effects: 750,
  gather: 900,
  clear: 700,
  night: 650,
  age: 650,
};

/** The morning's scene, with the critter that `facts` play put in its queue. A view of Hands has no queue. */
export function withNewcomer(cards: Faces, morning: Scene, facts: Fact[]): Scene {
  const critter = findFact(facts, "played")?.critter;
  if (!critter || morning.queue.length > 0) return morning;
  const { baskets, time } = critterFace(cards, critter.kind);
  return { ...morning, queue: [{ ...critter, baskets, time }] };
}

export function framesOf(morning: Scene, facts: Fact[]): Frame[] {
  const parts: { phase: Phase; facts: Fact[] }[] = [];
  for (const fact of facts) {
    const part = parts.at(-1);
    const phase = phaseOf(fact, part?.phase);
    if (part && (phase === null || phase === part.phase)) part.facts.push(fact);
    else if (phase) parts.push({ phase, facts: [fact] });
  }
  let scene = morning;
  return parts.map((part) => {
    scene = advance(scene, part.facts);
    // A night in which nothing moves only has to get dark.
    const quiet = part.phase === "night" && part.facts.length === 1;
    return { ...part, scene, milliseconds: quiet ? 250 : MILLISECONDS[part.phase] };
  });
}

/** The phase that a fact opens, or null if it belongs to the one under way. */
function phaseOf(fact: Fact, current: Phase | undefined): Phase | null {
  switch (fact.type) {
    case "played":
    case "waited":
      return "arrive";
    case "changed":
    case "summoned":
      return current === "arrive" ? "effects" : null;
    case "gathered":
    case "idled":
      return "gather";
    case "cleared":
      return "clear";
    case "night_fell":
      return "night";
    case "aged":
    case "rested":
      return "age";
    default:
      return null;
  }
}

/** A day as `useBeats` plays it. Without motion it is drawn at once. */
export const daySequence = (key: string, morning: Scene, facts: Fact[]): Sequence<Frame> => ({
  key,
  beats: (still) => (still ? [] : framesOf(morning, facts)),
});
