import { games } from "../../games";
import type { GameFront } from "../game";
import { builtInBoards } from "../../boards";
import type { Wire } from "../../sdk/wire";
import { hostBoard, type HostedBoard } from "../boards/host";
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
export function useBoard(game: string, rules = `${game}/1`): Loaded<HostedBoard> {
  return useLoad(rules, async () => {
    const installed: Wire["InstalledGame"][] = JSON.parse(document.getElementById("games")!.textContent!);
    const { board, stylesheet } = installed.find(({ name }) => name === game) ?? {};
    if (!board) return hostBoard(await (builtInBoards[rules]?.() ?? import("../boards/plain")));
    const [module, css] = await Promise.all([
      import(/* @vite-ignore */ board),
      stylesheet ? text(stylesheet) : "",
    ]);
    return hostBoard(module, css);
  });
}

async function text(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} was answered with status ${response.status}.`);
  return response.text();
}
