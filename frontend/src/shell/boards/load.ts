import { builtInBoards } from "../../boards";
import { useLoad, type Loaded } from "../../sdk/lib/async";
import type { Variant } from "../lib/catalogue";
import { hostBoard, type HostedBoard } from "./host";

/** A variant's board, fetched when it is first needed. A variant that has none gets the plain one. */
export function useBoard(variant: Variant | undefined): Loaded<HostedBoard> {
  const key = `${variant?.game.name}/${variant?.name}`;
  return useLoad(key, async () =>
    variant?.board
      ? hostBoard(...(await fetchModule(variant.board, variant.stylesheet)))
      : hostBoard(await (builtInBoards[key]?.() ?? import("./plain"))),
  );
}

/** A package's module, and the text of its stylesheet. */
export const fetchModule = (module: string, stylesheet: string | null) =>
  Promise.all([import(/* @vite-ignore */ module), stylesheet ? fetchText(stylesheet) : ""]);

async function fetchText(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} was answered with status ${response.status}.`);
  return response.text();
}
