import type { GameBoard } from "../shell/game";
import { alertFor, describe } from "./describe";
import { Scene } from "./Scene";
import type { State } from "./types";

const board: GameBoard<State> = {
  Board: Scene,
  describe,
  tellsActor: (step) => alertFor(step) !== null,
  duration: (step) => (step.event.facts.length > 0 ? 1300 : 700),
};

export default board;
