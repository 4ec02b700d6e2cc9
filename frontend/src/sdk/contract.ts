// What a game's browser code exports, and what it is given. It needs no framework and imports nothing.
// Game packages rely on these types: add to them, but never change or remove one.

// ---- Drawing ----

/**
 * Everything that a game draws has this shape. It builds its contents in `element`, once, and returns the
 * function that draws them, which is called at first and after each change. It may be mounted several times
 * on one page, so keep its state inside the call.
 */
export type Mount<Props, Given = Lifetime> = (element: HTMLElement, tools: Given) => (props: Props) => void;

export interface Lifetime {
  /** Aborted when the element is taken off the page. */
  signal: AbortSignal;
}

export interface Styling {
  /**
   * By default the element is in a shadow root, where only the game's stylesheet applies. With this it is
   * part of the page, so the site's styles apply too, and the game's class names need a prefix.
   */
  pageStyles?: boolean;
}

// ---- A variant's board ----

/** The exports of a board's module. A downloaded replay runs it too, with no network. */
export interface Board<V extends View = View, F = Fact> extends Styling {
  mount: Mount<Scene<V, F>, Tools>;
  /** A fact in words, for the journal and for screen readers. */
  describe?(fact: F, nameOf: NameOf): string | null | undefined;
  /** A whole step in words, instead of `describe`. The page itself says who joined, left or was removed. */
  journal?(step: Step<V>, nameOf: NameOf): JournalEntry | null;
  /** The seats whose move it is. They are marked and notified. */
  expected?(view: V): number[];
  /** How long a playing replay rests on this step, in milliseconds. The default is 1,000. */
  duration?(step: Step<V>): number;
  /** What a live step sounds like. The default is one knock. The page adds turns and endings. */
  sounds?(step: Step<V>): Cue[];
  /** What this seat would lose by leaving or forking now, as a sentence. The page then asks first. */
  atStake?(view: V, seat: number): string | null;
  /** The `seq` of each event that a later one undid. The replay marks them. */
  abandoned?(steps: Step<V>[]): Set<number>;
  /** The board shows why `act` or `addBot` was refused, so the page does not. */
  showsRefusals?: boolean;
  /** The board counts down to the view's `deadline` itself, so the page does not. */
  showsCountdown?: boolean;
  /** The board shows the view's `results` and offers to play again, so the page does not. */
  showsResults?: boolean;
  /** The rules, which a "How to play" button in the room opens. */
  howToPlay?: Mount<Aside<V>, Tools>;
  /** Shown to spectators, beside a live board. */
  commentary?: Mount<Aside<V>, Tools>;
  /** Shown to the host of a running game, in the Audience dialog. */
  audienceOptions?: Mount<Aside<V>, Tools>;
}

export interface Tools extends Lifetime {
  /**
   * Sends an action, and sends it again after a reconnection until it is answered. Meanwhile the control that
   * was pressed has a `data-pending` attribute, and the outline `--pending-outline`. A replay refuses all.
   */
  act(action: Action): Promise<Outcome>;
  /** The server's clock in milliseconds since 1970. In a replay, it is the time of the event on show. */
  now(): number;
}

export interface Scene<V extends View = View, F = Fact> {
  /** The game as this viewer may see it. */
  view: V;
  /** What has happened since the last drawing, to animate. Empty after a jump, such as a page load. */
  facts: F[];
  /** The latest steps that the viewer saw happen, oldest first. Empty after a jump. Do not change them. */
  steps: Step<V>[];
  /**
   * The actions that this page has sent and that await an answer, oldest first. Each leaves the list when it is
   * refused, or in the drawing that brings its event. A board that reads this is drawn whenever it changes.
   */
  pending: Action[];
  /** The number of the latest event in `view`. */
  seq: number;
  /** The room's id. Null where the server must not be asked: a log file, a downloaded replay or an embed. */
  room: string | null;
  /** False in a replay. */
  live: boolean;

  /** The viewer's seat. Null for a spectator and in a replay. */
  seat: number | null;
  /** Whose view this is. In the replay of a game with secrets it may be any seat's. */
  eyes: Eyes;
  nameOf: NameOf;
  isBot(seat: number): boolean;
  /** The seats that are connected, and the bots. */
  here: number[];

  /** Opens the invite dialog. Null for a viewer who has no invite to give. */
  invite: (() => void) | null;
  /** Seats a bot. Only the host of a running game that bots can play has it. */
  addBot: (() => Promise<Outcome>) | null;
  /** Null in a replay. */
  openTable: OpenTable | null;
  /** Takes the team to its next game. Null unless the viewer is in the team. */
  playAgain: (() => void) | null;
  /** The same, with some options changed. Only the host has it. It rejects with the reason for a refusal. */
  playAgainWith?: (options: Options) => Promise<void>;
  /** The same, in a fork of this game from just after event `seq`. It rejects in the same way. */
  playAgainFrom?: (seq: number) => Promise<void>;

  /** The team has moved on to another game, so this one cannot be retried. */
  past?: boolean;
  /** This is a table of a gathering, which allows no fork, no retry and no removal. */
  gathered?: boolean;
  /** Players may not type anything, as in a class. */
  quiet?: boolean;
  /** Whether the game counts for this player. Null while it loads, and absent for a spectator. */
  standing?: Standing | null;
}

/** What the parts beside a board are drawn from. */
export interface Aside<V extends View = View> {
  view: V;
  seq: number;
  room: string;
  /** Nobody can press anything here, as in a video stream. */
  unattended: boolean;
}

/** The fields that the server adds to every game's view. */
export interface View {
  status: string;
  seats: number[];
  host: number | null;
  /** Whether the log holds the room's secret, so that anyone can check its draws. */
  revealed: boolean;
  /** A game that plays on without some seats may name them here, and the list of players shows it. */
  away?: number[];

  // The next three are there if the rules are GameRules.
  /** Until the game has begun. The page draws the waiting room, so a board only ever sees null. */
  waiting_room?: { least: number; most: number } | null;
  /** When time is up, on the clock of `now`. */
  deadline?: number | null;
  /** Null until the game is over, and if it was closed before its end. */
  results?: SeatResult[] | null;
}

export interface SeatResult {
  seat: number;
  /** The best is 1. Seats that tie share a rank. */
  rank: number;
  points: number;
  won: boolean;
  team?: number | null;
}

export type Action = { type: string } & Record<string, unknown>;
export type Fact = Record<string, unknown>;
export type Options = Record<string, unknown>;
export type Outcome = { ok: true; seq?: number } | { ok: false; code: string; detail: string };

/** A player's name. A bot's says that it is one: "Sprout (bot)". */
export type NameOf = (seat: number) => string;

/** One seat, a spectator, or a viewer from whom nothing is hidden. */
export type Eyes = number | "spectator" | "all";

/** One line of a room's log. */
export interface LogEvent {
  room: string;
  seq: number;
  at: string;
  seat: number;
  /** Null for an event that the server made. */
  id: string | null;
  action: Record<string, unknown>;
  draws: number[];
  facts: Fact[];
  prev: string | null;
  hash: string;
  sealed?: string;
}

/** An event, with the views before and after it. `before` is null for event 0. */
export interface Step<V = View> {
  event: LogEvent;
  before: V | null;
  after: V;
}

export interface JournalEntry {
  title: string;
  lines?: string[];
  /** Drawn smaller, as for a vote or a suggestion. */
  minor?: boolean;
  /** The board has already told the player who acted, so their screen reader skips this entry. */
  toldToActor?: boolean;
}

export type Sound = "tick" | "move" | "gain" | "cheer" | "mishap" | "turn" | "won" | "lost";

export interface Cue {
  sound: Sound;
  /** Milliseconds after the step arrives. */
  at: number;
}

/** Whether strangers from the lobby may take a free place. */
export interface OpenTable {
  open: boolean;
  /** Only the host of a game that may be listed has it. It rejects with the reason for a refusal. */
  set: ((open: boolean) => Promise<void>) | null;
}

export interface Standing {
  /** How the game ended for this player. Null if it has not, or if they sat down afterwards. */
  result: string | null;
  /** They have seen this deal before. */
  practice: boolean;
  /** They have had no help. */
  clean: boolean;
}

// ---- A game's part in the rest of the site ----

/** The exports of a game's `front` module. The site makes whatever is left out from the catalogue. */
export interface Front extends Styling {
  /** By the variant's name. */
  variants?: Record<string, VariantFront<any>>;
  /** Replaces the game's tiles on the home page. */
  tiles?: Tiles;
  /** Replaces the game's card under "More ways to play". */
  card?: Mount<Starter>;
  /** The player's record, under "My games". */
  record?: Mount<Starter>;
  /** The contents of the pages that the game declares, by name: `rules` is served at /rules. */
  pages?: Record<string, Mount<Starter>>;
}

export interface VariantFront<Summary = Record<string, unknown>> {
  /** The URL of a small picture, for choosing among games. */
  icon?: string;
  /** A few words about a room in a list, such as "Hard, day 3". */
  caption?(summary: Summary, practice: boolean): string;
  /** A picture of a room in a list. */
  thumbnail?: Mount<{ summary: Summary }>;
  /** Replaces the form that is generated from the options' schema. */
  optionsForm?: Mount<OptionsForm>;
  /** The options that a form starts with, instead of the schema's defaults. */
  options?: Options;
  /** A word or two about chosen options, such as "Hard". */
  describeOptions?(options: Options): string;
}

/** Tiles by row. The first three rows are on the home page, and `tools` is under "More ways to play". */
export type Tiles = Partial<Record<"together" | "today" | "more" | "tools", Mount<Starter>[]>>;

export interface Starter {
  /** Opens a room of this game, with any bots, and goes there. It rejects with the reason for a refusal. */
  start(variant: string, options?: Options, bots?: number): Promise<void>;
}

export interface OptionsForm {
  options: Options;
  /** How many will play. Null if that is not known yet. */
  players: number | null;
  onChange(options: Options): void;
}
