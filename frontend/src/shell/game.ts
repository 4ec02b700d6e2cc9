// The seam between the shell and a game. The shell never names a game; src/games.ts lists them.
import type { ComponentType } from "preact";

export interface StartProps {
  /** Makes a guest if need be, creates the room with the chosen visibility, and goes there. Rejects with an ApiError. */
  start(options: Record<string, unknown>): Promise<void>;
  busy: boolean;
}

export type GameOptions = Record<string, unknown>;

export interface RoundOptionsProps {
  options: GameOptions;
  tableSize: number;
  onChange(options: GameOptions): void;
}

/** One way to play a game at a gathering, as its host is offered it. */
export interface RoundKind {
  title: string;
  blurb: string;
  /** An image's URL. */
  icon: string;
  /** How many may sit at one. */
  tables: { least: number; usual: number; most: number };
  /** Those that it starts with. */
  options: GameOptions;
  /** A few fields that change them. */
  Options?: ComponentType<RoundOptionsProps>;
  /** For a game with several kinds: whether these options are of this one. */
  covers?(options: GameOptions): boolean;
  /** A word or two for a playlist, such as "Hard". */
  caption?(options: GameOptions): string;
}

/** A game's tiles on the home page, by where they stand. The first two rows fit a phone's first screen. */
export interface Offers {
  /** Each a `TableTile`. */
  together?: ComponentType[];
  /** Each a `QuickTile`, as are those below. */
  today?: ComponentType[];
  more?: ComponentType[];
}

export interface GamePage {
  path: string;
  /** Puts it in the navigation. */
  label?: string;
  /** Puts it under "More ways to play". */
  aside?: { title: string; note: string };
  load(): Promise<{ default: ComponentType }>;
}

/** The part of a game that the home page, lobby and history show. It is in the first load, so keep it light. */
export interface GameFront {
  name: string;
  title: string;
  /** By rules version, for those that go by a name of their own. */
  titles?: Record<string, string>;
  forkable: boolean;
  offers: Offers;
  /** The game's card under "More ways to play": art, a pitch, and all of its modes and options. */
  start(): Promise<ComponentType<StartProps>>;
  /** A small board, from a listing's `summary`. */
  Thumbnail: ComponentType<{ summary: Record<string, unknown> }>;
  /** A few words for a listing, such as "Hard, day 3". */
  caption(summary: Record<string, unknown>, practice?: boolean): string;
  /** The player's record in this game, for "My games". */
  Record?: ComponentType;
  pages?: GamePage[];
  /** Without it, a gathering plays the game with no options. */
  rounds?(): Promise<RoundKind[]>;
}
