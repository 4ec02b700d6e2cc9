// What the board of a game package exports, and is given. Strangers' code relies on this: add, but never change.
import type { Eyes, NameOf, Outcome, View } from "../../sdk/contract";

export type Fact = Record<string, unknown>;

export interface BoardModule {
  /** Builds the board, once, and returns the function that draws it. `element` is inside a shadow root. */
  mount(element: HTMLElement, tools: Tools): (scene: Scene) => void;
  /** A fact in words, for the journal and for screen readers. */
  describe?(fact: Fact, nameOf: NameOf): string | null | undefined;
  /** The seats whose move it is. */
  expected?(view: View): number[];
}

export interface Tools {
  /** Sends an action, until it is answered. The shell shows a refusal; in a replay, nothing happens. */
  act(action: { type: string }): Promise<Outcome>;
  /** Aborted when the board is taken down. */
  signal: AbortSignal;
}

export interface Scene {
  view: View;
  /** What has happened since the last drawing, to animate. Empty after a jump, as when the page loads. */
  facts: Fact[];
  /** The viewer's seat. Null for a spectator and in a replay. */
  seat: number | null;
  /** Whose view this is. In the replay of a game with secrets it may be any seat's. */
  eyes: Eyes;
  nameOf: NameOf;
  isBot(seat: number): boolean;
  /** Seats a bot; the shell shows a refusal. Only the host of a running game that bots can play has it. */
  addBot: (() => void) | null;
  /** Opens the invite dialog, where the host can also open the table. Null without a seat. */
  invite: (() => void) | null;
  /** Takes the table to its next game. Null without a seat. */
  playAgain: (() => void) | null;
}
