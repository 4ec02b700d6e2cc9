import type { GameBoard } from "../../shell/game";
import type { HandsState } from "../types";
import { total } from "../words/names";
import { beatsOf } from "./beats";
import { Board } from "./Board";
import { describe } from "./journal";

export const hands: GameBoard<HandsState> = {
  Board,
  describe,
  duration: (step) => total(beatsOf(step).map((beat) => beat.milliseconds)),
};
