// The board of Hands: a `Board` of the sdk's contract.
import { durationOf, mountableBoard, type Step } from "../../sdk";
import { beatsOf } from "../hands/beats";
import { Board } from "../hands/Board";
import { soundsOf } from "../sounds";
import type { HandsState } from "../types";

export { journal } from "../hands/journal";

const PAUSE = 900;

export const mount = mountableBoard(Board);
export const pageStyles = true;
export const showsRefusals = true;

export const expected = (state: HandsState) => state.awaiting?.seats ?? [];

export const duration = (step: Step<HandsState>) => PAUSE + durationOf(beatsOf(step));

export const sounds = (step: Step<HandsState>) => soundsOf(step, beatsOf(step));
