import type { GameBoard } from "../shell/game";
import { describe } from "./describe";
import { Scene } from "./Scene";
import type { State } from "./types";

const board: GameBoard<State> = {
  Board: Scene,
  describe,
  duration: (step) => (step.event.facts.length > 0 ? 1300 : 700),
};

export default board;
