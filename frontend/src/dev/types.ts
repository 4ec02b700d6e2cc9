// What config/dev/picture.py and session.py send, and the commands of config/dev/script.py.
import type { Action, Fact, LogEvent, Options, View } from "../sdk/contract";
import type { Wire } from "../sdk/wire";
import type { Schema } from "../shell/options/fields";

export interface Shown {
  revision: number;
  /** These two change when a board's file, or the game's code, is saved. */
  boards: number;
  saves: number;
  reloading: boolean;
  /** A traceback from outside the game's steps, as when its code does not import. */
  crash: string | null;
  branches: { number: number; title: string; length: number }[];
  branch: number;
  picture: { game: Wire["InstalledGame"]; table: Table | null } | null;
}

export interface NewGame {
  variant: string;
  options: Options;
  players: number;
  seed: number;
}

export interface Table {
  variant: string;
  rules: string;
  /** Null for a log. */
  new: NewGame | null;
  cursor: number;
  length: number;
  /** Those near the cursor. */
  rows: Row[];
  changed: { step: number; difference: Difference } | null;
  /** With no code, `detail` is a traceback. */
  failure: { step: number; code: string | null; detail: string } | null;
  actions: Record<string, Schema>;
  /** At the cursor, or at the last step before it that can be played. */
  moment: Moment | null;
}

export interface Row {
  step: number;
  seat: number;
  /** Null if only time passed. */
  action: Action | null;
  wait: number | null;
  status: "same" | "differs" | "failed" | "unreached";
  loaded: boolean;
}

export interface Difference {
  where: string;
  before: unknown;
  now: unknown;
}

export interface Moment {
  step: number;
  seq: number;
  now: number;
  elapsed: number;
  due: number | null;
  event: LogEvent | null;
  panes: Pane[];
  free_seat: number | null;
  state: unknown;
  facts: Fact[];
  dice: unknown[];
  draws: number[];
  difference: Difference | null;
  test: string;
}

export interface Pane {
  /** Null for the spectator. */
  seat: number | null;
  view: View | null;
  moves: Action[];
  crash: string | null;
}

export type Command =
  | ({ do: "new" } & Partial<NewGame>)
  | { do: "act"; seat: number; action: Action; by_board?: boolean }
  | { do: "wait"; ms?: number }
  | { do: "bots"; seats?: number[]; to_end?: boolean }
  | { do: "load_dice"; dice?: unknown; draws?: unknown }
  | { do: "go"; step?: number; branch?: number }
  | { do: "accept" | "reload" };
