// The board of the sandbox: a `Board` of the sdk's contract.
import { mountableBoard, type Cue, type NameOf } from "../../sdk";
import { alertFor, describe } from "../describe";
import { Scene } from "../Scene";
import { chiefSound } from "../sounds";
import { factsOf, type FestivalStep } from "../types";

export const mount = mountableBoard(Scene);
export const pageStyles = true;
export const showsRefusals = true;

export function journal(step: FestivalStep, nameOf: NameOf) {
  const entry = describe(step, nameOf);
  return entry && { ...entry, toldToActor: alertFor(step) !== null };
}

export const duration = (step: FestivalStep) => (step.event.facts.length > 0 ? 1300 : 700);

export const sounds = (step: FestivalStep): Cue[] =>
  step.event.action.type === "close" ? [] : [{ sound: chiefSound(factsOf(step)), at: 0 }];
