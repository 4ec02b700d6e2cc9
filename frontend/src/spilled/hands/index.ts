import { onDemand } from "../../sdk";
import type { GameBoard } from "../../shell/game";
import type { HandsState } from "../types";
import { total } from "../words/names";
import { beatsOf } from "./beats";
import { describe } from "./journal";

export const hands: GameBoard<HandsState> = {
  Board: onDemand(async () => (await import("./Board")).Board),
  describe,
  duration: (step) => total(beatsOf(step).map((beat) => beat.milliseconds)),
};
