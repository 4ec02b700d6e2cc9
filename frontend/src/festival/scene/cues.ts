// Turns a step's facts into what is briefly drawn over the scene. A spot is an element's `data-spot`.
import { factsOf, type Fact, type FestivalStep, type Food } from "../types";

export const FLIGHT_MS = 550;
export const CUE_MS = 2200;

export type Cue =
  | { kind: "flight"; spot: string; from: string; food: Food }
  /** Who acted, and what came of it. */
  | { kind: "deed"; spot: string; text: string }
  | { kind: "hiding"; spot: string }
  | { kind: "gain" | "loss" | "love"; spot: string };

export function cuesFor(step: FestivalStep): Cue[] {
  const facts = factsOf(step);
  const search = facts.find((fact) => fact.type === "searched");
  const patch = (food: Food) => (search ? `tree-${search.tree}` : food === "berry" ? "bush" : "thicket");

  return facts.flatMap((fact: Fact): Cue[] => {
    const spot = "guest" in fact ? `guest-${fact.guest}` : "";
    switch (fact.type) {
      case "searched":
        return fact.tree === fact.hiding_place ? [] : [{ kind: "hiding", spot: `tree-${fact.hiding_place}` }];
      case "found":
        return [
          { kind: "deed", spot: patch(fact.food), text: "found one!" },
          { kind: "flight", from: patch(fact.food), spot: `plate-${fact.food}`, food: fact.food },
        ];
      case "missed":
        return [{ kind: "deed", spot: patch(fact.food), text: "found nothing" }];
      case "ate":
        return [
          { kind: "deed", spot, text: "served" },
          { kind: "flight", from: `plate-${fact.food}`, spot, food: fact.food },
          { kind: fact.liked ? "gain" : "loss", spot },
        ];
      case "cheered":
        return [{ kind: "love", spot }];
      case "arrived":
        return [{ kind: "deed", spot, text: "invited" }];
      case "departed":
        return [{ kind: "deed", spot, text: "said goodbye" }];
      case "bonded":
        return [{ kind: "deed", spot: `guest-${fact.pet}`, text: "picked a pet" }];
      case "parted":
      case "ended":
        return [];
    }
  });
}
