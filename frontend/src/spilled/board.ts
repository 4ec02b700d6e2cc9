import type { GameBoard } from "../shell/game";
import { Board } from "./play/Board";
import { framesOf } from "./scene/frames";
import { factsOf, type State } from "./types";
import { abandoned, describe } from "./words/journal";
import { total } from "./words/names";

const PAUSE = 900;

const board: GameBoard<State> = {
  Board,
  describe,
  abandoned,
  expected: (state) => state.awaiting?.seats ?? [],
  duration({ event, before }) {
    const frames = before ? framesOf(before, factsOf(event)) : [];
    return PAUSE + total(frames.map((frame) => frame.milliseconds));
  },
};

export default board;
