// The boards that are built into the app, by game and variant. A package's board is named by the catalogue.
import type { Board } from "./sdk/contract";

export const builtInBoards: Partial<Record<string, () => Promise<Board<any>>>> = {
  "spilled/puzzle": () => import("./spilled/boards/puzzle"),
  "spilled/hands": () => import("./spilled/boards/hands"),
  "festival/sandbox": () => import("./festival/boards/sandbox"),
  "festival/feast": () => import("./festival/boards/feast"),
};
