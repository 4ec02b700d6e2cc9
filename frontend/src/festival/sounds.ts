import type { Sound } from "../sdk";
import type { Fact as FeastFact } from "./feast/types";
import { CONTENT, type Fact } from "./types";

// Of the things that happen at once, the first of these is heard.
const PRECEDENCE: Sound[] = ["mishap", "cheer", "gain", "move"];

export function chiefSound(facts: (Fact | FeastFact)[]): Sound {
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
