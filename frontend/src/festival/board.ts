import { h } from "preact";
import type { GameBoard } from "../shell/game";
import type { View } from "../sdk";
import { alertFor, describe } from "./describe";
import { feast } from "./feast";
import { isFeast } from "./feast/types";
import { Scene } from "./Scene";
import { sounds } from "./sounds";
import type { State } from "./types";

const sandbox: GameBoard<State> = {
  Board: Scene,
  describe,
  tellsActor: (step) => alertFor(step) !== null,
  duration: (step) => (step.event.facts.length > 0 ? 1300 : 700),
};

const boardFor = (state: View) => (isFeast(state) ? feast : sandbox) as unknown as GameBoard;

const board: GameBoard = {
  Board: (table) => h(boardFor(table.state).Board, table),
  describe: (step, nameOf) => boardFor(step.after).describe(step, nameOf),
  tellsActor: (step) => boardFor(step.after).tellsActor?.(step) ?? false,
  duration: (step) => boardFor(step.after).duration(step),
  sounds,
  expected: (state) => boardFor(state).expected?.(state),
};

export default board;
