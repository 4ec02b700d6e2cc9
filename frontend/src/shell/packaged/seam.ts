// What the board of a game package exports, and is given. Strangers' code relies on this: add, but never change.
import type { NameOf, Outcome, TableState } from "../game";

export type Fact = Record<string, unknown>;

export interface BoardModule {
  /** Builds the board, once, and returns the function that draws it. `element` is inside a shadow root. */
  mount(element: HTMLElement, tools: Tools): (scene: Scene) => void;
  /** A fact in words, for the journal and for screen readers. */
  describe?(fact: Fact, nameOf: NameOf): string | null | undefined;
  /** The seats whose move it is. */
  expected?(view: TableState): number[];
}

export interface Tools {
  /** Sends an action, until it is answered. The shell shows a refusal; in a replay, nothing happens. */
  act(action: { type: string }): Promise<Outcome>;
  /** Aborted when the board is taken down. */
  signal: AbortSignal;
}

export interface Scene {
  view: TableState;
  /** What has happened since the last drawing, to animate. Empty after a jump, as when the page loads. */
  facts: Fact[];
  /** The viewer's seat. Null for a spectator and in a replay. */
  seat: number | null;
  nameOf: NameOf;
  /** Takes the table to its next game. Null without a seat. */
  playAgain: (() => void) | null;
}
