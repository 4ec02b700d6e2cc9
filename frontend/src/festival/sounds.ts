import { inSequence, type Cue, type Sound, type Step, type View } from "../sdk";
import { beatsOf } from "./feast/scene/beats";
import { isFeast, type Fact as FeastFact, type FeastStep } from "./feast/types";
import { CONTENT, factsOf, type Fact, type FestivalStep } from "./types";

// Of the things that happen at once, the first of these is heard.
const PRECEDENCE: Sound[] = ["mishap", "cheer", "gain", "move"];

export function sounds(step: Step<View>): Cue[] {
  if (step.event.action.type === "close") return [];
  if (!isFeast(step.after)) return [{ sound: chief(factsOf(step as FestivalStep)), at: 0 }];
  const beats = beatsOf(step as FeastStep);
  if (beats.length === 0) return [{ sound: "tick", at: 0 }];
  return inSequence(beats.map(({ facts, milliseconds }) => ({ sound: chief(facts), milliseconds })));
}

function chief(facts: (Fact | FeastFact)[]): Sound {
  const heard = facts.map(soundOf);
  return PRECEDENCE.find((sound) => heard.includes(sound)) ?? "tick";
}

function soundOf(fact: Fact | FeastFact): Sound | null {
  switch (fact.type) {
    case "found":
      return fact.food === "poisonous" ? "mishap" : "gain";
    case "ate":
      return fact.food === "poisonous" ? "mishap" : fact.satisfaction === CONTENT ? "cheer" : "move";
    case "foraged":
      return "gain";
    case "served":
      return "move";
    case "guest_left":
      return fact.mood === "content" ? "cheer" : "mishap";
    default:
      return null;
  }
}
