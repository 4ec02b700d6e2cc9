// The fronts that are built into the app, by game. Only this file and boards.ts name our games.
import type { Front } from "./sdk/contract";

export const builtInFronts: Partial<Record<string, () => Promise<Front>>> = {
  spilled: () => import("./spilled/front"),
  festival: () => import("./festival/front"),
};
