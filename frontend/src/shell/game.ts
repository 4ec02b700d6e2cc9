// The seam between the shell and a game. The shell never names a game; src/games.ts lists them.
import type { ComponentType } from "preact";
import type {
  Cue,
  Eyes,
  JournalEntry,
  NameOf,
  OpenTable,
  Outcome,
  Standing,
  Step,
  View,
} from "../sdk/contract";

export interface BoardProps<State> {
  /** The room's id, or null when there is no server to ask: an uploaded log or an exported replay. */
  room: string | null;
  seq: number;
  state: State;
  /**
   * The latest steps that were watched happening, oldest first and ending at `seq`: animate those not yet shown.
   * Empty after a jump (first load, a reset, scrubbing), which is drawn at once.
   */
  steps: Step<State>[];
  /** The viewer's seat. Null for a spectator and in every replay. */
  seat: number | null;
  /** Whose view `state` is. In the replay of a game with secrets it may be any seat's, though `seat` is null. */
  eyes: Eyes;
  live: boolean;
  /** A bot's name says that it is one: "Sprout (bot)". */
  nameOf: NameOf;
  isBot(seat: number): boolean;
  /** Seats with an open connection, and bots. */
  here: number[];
  /** The server's clock, in milliseconds since 1970. */
  now(): number;
  /** Sends an action, and resends it across reconnects until it is answered. The board shows a refusal. */
  act(action: { type: string } & Record<string, unknown>): Promise<Outcome>;
  /** Takes the team and its spectators to the next room. Null unless the viewer is in the team. */
  playAgain: (() => void) | null;
  /** The same, with changes to the game's options. Only the host has it. Rejects with an ApiError. */
  playAgainWith?: (options: object) => Promise<void>;
  /** Takes the team to a fork of this game, from just after event `seq`. Rejects with an ApiError. */
  playAgainFrom?: (seq: number) => Promise<void>;
  /** The team has gone on, so this game is a record, and takes no retry. */
  past?: boolean;
  /** Seats a bot. Only the host of a running game that bots can play has it. Rejects with an ApiError. */
  addBot: (() => Promise<void>) | null;
  /** Opens the invite dialog. Null for those who have no invite to give. */
  invite: (() => void) | null;
  /** Null in a replay. */
  openTable: OpenTable | null;
  /** At a gathering's table there is one attempt: no fork, no retry once it is over, and no removing anyone. */
  gathered?: boolean;
  /** Nobody may type anything, as in a class. */
  quiet?: boolean;
  /** What the game is to this player, given their other rooms. Null while it loads; a spectator has none. */
  standing?: Standing | null;
}

export interface CommentaryProps<State> {
  room: string;
  seq: number;
  state: State;
  /** As in a stream, where nobody can press anything. */
  unattended: boolean;
}

export interface AudienceOptionsProps<State> {
  state: State;
  /** Rejects with the reason if the action is refused. */
  act(action: { type: string }): Promise<void>;
}

/** The part of a game that draws a room. The exported replay bundles it, so it must work with no network. */
export interface GameBoard<State extends View = View> {
  Board: ComponentType<BoardProps<State>>;
  /** Beside a live board, for spectators only. */
  Commentary?: ComponentType<CommentaryProps<State>>;
  /** For the host of a running game, in the Audience dialog. */
  AudienceOptions?: ComponentType<AudienceOptionsProps<State>>;
  /** Words for a step. The shell words `join`, `leave` and `remove` itself; return only what else they caused. */
  describe(step: Step<State>, nameOf: NameOf): JournalEntry | null;
  /** Whether the board itself tells the player who made this step, so that the shell need not read it out too. */
  tellsActor?(step: Step<State>): boolean;
  /** How long autoplay should rest on this step, in milliseconds. */
  duration(step: Step<State>): number;
  /** What a live step sounds like, in order. Without it, a knock. The shell adds turns and endings. */
  sounds?(step: Step<State>): Cue[];
  /** Seats whose move it is: they are marked, and called. Undefined where nobody takes turns. */
  expected?(state: State): number[] | undefined;
  /** What this seat would lose by leaving or forking the game now, as a sentence. The shell asks first. */
  atStake?(state: State, seat: number): string | null;
  /** For the replay: the events that a later rewind abandoned. */
  abandoned?(steps: Step<State>[]): Set<number>;
}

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
  board(): Promise<GameBoard<never> | GameBoard<any>>;
}
