// The board of Feast: a `Board` of the sdk's contract.
import { durationOf, inSequence, mountableBoard, type Cue } from "../../sdk";
import { Board } from "../feast/Board";
import { beatsOf } from "../feast/scene/beats";
import type { FeastStep, State } from "../feast/types";
import { chiefSound } from "../sounds";

export { journal } from "../feast/words/journal";

const PAUSE = 600;

export const mount = mountableBoard(Board);
export const pageStyles = true;
export const showsRefusals = true;

export const expected = ({ places, due_at }: State) =>
  places.flatMap(({ seat, chosen, away }) =>
    due_at === null || seat === null || chosen || away ? [] : seat,
  );

export const duration = (step: FeastStep) => PAUSE + durationOf(beatsOf(step));

export function sounds(step: FeastStep): Cue[] {
  if (step.event.action.type === "close") return [];
  const beats = beatsOf(step);
  if (beats.length === 0) return [{ sound: "tick", at: 0 }];
  return inSequence(beats.map(({ facts, milliseconds }) => ({ sound: chiefSound(facts), milliseconds })));
}
