// The boards that are built into the app, by rules version. A package's board is named by the catalogue.
import type { Board } from "./sdk/contract";

export const builtInBoards: Partial<Record<string, () => Promise<Board<any>>>> = {
  "spilled/1": () => import("./spilled/boards/puzzle"),
  "spilled/2": () => import("./spilled/boards/hands"),
  "festival/1": () => import("./festival/boards/sandbox"),
  "festival/2": () => import("./festival/boards/feast"),
};
