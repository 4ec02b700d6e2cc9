import { games } from "../../games";
import type { GameBoard, GameFront } from "../game";
import { plainBoard } from "../room/PlainBoard";
import { type Loaded, useLoad } from "./async";
import { capitalised } from "./words";

export const frontOf = (game: string): GameFront | undefined => games.find((front) => front.name === game);

export function titleOf(game: string, rules = ""): string {
  const front = frontOf(game);
  return front?.titles?.[rules] ?? front?.title ?? capitalised(game);
}

/** A game's board, fetched when it is first needed. */
export function useBoard(game: string): Loaded<GameBoard> {
  return useLoad(game, async () => ((await frontOf(game)?.board()) as GameBoard | undefined) ?? plainBoard);
}
