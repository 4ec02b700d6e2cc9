import type { GameBoard } from "../../shell/game";
import { Board } from "./Board";
import { beatsOf } from "./scene/beats";
import type { State } from "./types";
import { describe } from "./words/journal";

const PAUSE = 600;

export const feast: GameBoard<State> = {
  Board,
  describe,
  duration: (step) => beatsOf(step).reduce((total, beat) => total + beat.milliseconds, PAUSE),
  expected: ({ places, due_at }) =>
    places.flatMap(({ seat, chosen, away }) =>
      due_at === null || seat === null || chosen || away ? [] : seat,
    ),
};
