// The board of the puzzle: a `Board` of the sdk's contract.
import { durationOf, mountable, mountableBoard, type Aside, type Step, type Tools } from "../../sdk";
import { Meter, OfferMeter } from "../meter/Meter";
import { Board } from "../play/Board";
import { framesOf } from "../scene/frames";
import { soundsOf } from "../sounds";
import { factsOf, type State } from "../types";

export { runAtStake as atStake } from "../trail/Brief";
export { abandoned, journal } from "../words/journal";

const PAUSE = 900;

const framesIn = ({ event, before }: Step<State>) => (before ? framesOf(before, factsOf(event)) : []);

export const mount = mountableBoard(Board);
export const commentary = mountable<Aside<State>>(Meter);
export const audienceOptions = mountable<Aside<State>, Tools>(OfferMeter);
export const pageStyles = true;
export const showsRefusals = true;

export const expected = (state: State) => state.awaiting?.seats ?? [];

export const duration = (step: Step<State>) => PAUSE + durationOf(framesIn(step));

export function sounds(step: Step<State>) {
  const moments = framesIn(step).map((frame) => ({ frame, milliseconds: frame.milliseconds }));
  return soundsOf(step, moments);
}
