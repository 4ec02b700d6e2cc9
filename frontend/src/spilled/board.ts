import { h } from "preact";
import type { GameBoard } from "../shell/game";
import { hands } from "./hands";
import { Meter, OfferMeter } from "./meter/Meter";
import { Board } from "./play/Board";
import { framesOf } from "./scene/frames";
import { sounds } from "./sounds";
import { runAtStake } from "./trail/Brief";
import { factsOf, type AnyState, type State } from "./types";
import { abandoned, describe } from "./words/journal";
import { total } from "./words/names";

const PAUSE = 900;

const queued: GameBoard<State> = {
  Board,
  describe,
  abandoned,
  duration({ event, before }) {
    const frames = before ? framesOf(before, factsOf(event)) : [];
    return total(frames.map((frame) => frame.milliseconds));
  },
};

/** Every state of a room is under the same rules, so one state of a step speaks for both. */
const boardFor = (state: AnyState) => (state.rules === "spilled/2" ? hands : queued) as GameBoard<AnyState>;

const board: GameBoard<AnyState> = {
  Board: (table) => h(boardFor(table.state).Board, table),
  Commentary: ({ state, ...props }) => state.rules !== "spilled/2" && h(Meter, { ...props, state }),
  AudienceOptions: ({ state, act }) => state.rules !== "spilled/2" && h(OfferMeter, { state, act }),
  describe: (step, nameOf) => boardFor(step.after).describe(step, nameOf),
  abandoned: (steps) => (steps[0] && boardFor(steps[0].after).abandoned?.(steps)) ?? new Set(),
  sounds,
  atStake: runAtStake,
  expected: (state) => state.awaiting?.seats ?? [],
  duration: (step) => PAUSE + boardFor(step.after).duration(step),
};

export default board;
