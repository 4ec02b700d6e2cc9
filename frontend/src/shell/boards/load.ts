import { builtInBoards } from "../../boards";
import { useLoad, type Loaded } from "../../sdk/lib/async";
import type { Variant } from "../lib/catalogue";
import { hostBoard, type HostedBoard } from "./host";

const keyOf = (variant: Variant | undefined) => `${variant?.game.name}/${variant?.name}`;

/** A variant's board, fetched when it is first needed. A variant that has none gets the plain one. */
export const useBoard = (variant: Variant | undefined): Loaded<HostedBoard> =>
  useLoad(keyOf(variant), () => loadBoard(variant));

/** Starts to fetch a board that is about to be needed. `useBoard` will report any failure. */
export const prefetchBoard = (variant: Variant) => void loadBoard(variant).catch(() => {});

async function loadBoard(variant: Variant | undefined): Promise<HostedBoard> {
  if (variant?.board) return hostBoard(...(await fetchModule(variant.board, variant.stylesheet)));
  return hostBoard(await (builtInBoards[keyOf(variant)]?.() ?? import("./plain")));
}

/** A package's module, and the text of its stylesheet. */
export const fetchModule = (module: string, stylesheet: string | null) =>
  Promise.all([import(/* @vite-ignore */ module), stylesheet ? fetchText(stylesheet) : ""]);

async function fetchText(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} was answered with status ${response.status}.`);
  return response.text();
}
