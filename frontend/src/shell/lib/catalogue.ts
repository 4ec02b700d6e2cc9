import { games } from "../../games";
import type { GameBoard, GameFront } from "../game";
import { plainBoard } from "../room/PlainBoard";
import { type Loaded, useLoad } from "../../sdk/lib/async";
import { capitalised } from "../../sdk/lib/words";

export const frontOf = (game: string): GameFront | undefined => games.find((front) => front.name === game);

export function titleOf(game: string, rules = ""): string {
  const front = frontOf(game);
  return front?.titles?.[rules] ?? front?.title ?? capitalised(game);
}

/** What players call the game in a room or a listing: "Hands", and not "Spilled Mushrooms". */
export function roomTitle(room: { game: string; state?: object; summary?: object }): string {
  const { rules } = (room.summary ?? room.state ?? {}) as { rules?: string };
  return titleOf(room.game, rules);
}

/** A game's board, fetched when it is first needed. */
export function useBoard(game: string): Loaded<GameBoard> {
  return useLoad(game, async () => ((await frontOf(game)?.board()) as GameBoard | undefined) ?? plainBoard);
}
