// What modes, difficulties and results are called, wherever they appear.
import type { Difficulty, Mode, Summary } from "../types";
import { capitalised, counted, listed } from "../../sdk";
import { longDate } from "./names";

export const MODES: { value: Mode; label: string; hint: string }[] = [
  { value: "turns", label: "Take turns", hint: "Each of you plays a day, in rotation." },
  { value: "split", label: "Split", hint: "One of you picks the critter, and the next picks the area." },
  { value: "vote", label: "Vote", hint: "Everyone votes on each move, and the majority wins." },
  { value: "free", label: "Anyone", hint: "Whoever is ready may make the next move." },
];

export const DIFFICULTIES: { value: Difficulty; label: string; hint: string }[] = [
  { value: "easy", label: "Easy", hint: "Follow the forecast, and you should win." },
  { value: "medium", label: "Medium", hint: "The forecast alone is not enough: weigh a second plan." },
  { value: "hard", label: "Hard", hint: "The win is among many plans that look as good." },
  { value: "expert", label: "Expert", hint: "Fewer than 30 ways to win, and none looks promising." },
];

/** "Hard · 5 of 7", where the ladder has rated the deal. */
export const gradeName = (difficulty: Difficulty, level?: number | null) =>
  capitalised(difficulty) + (level ? ` · ${level} of 7` : "");

export const HANDS = {
  value: "hands",
  label: "Hands",
  hint: "Each of you holds cards that the others cannot see, so everyone matters. Bots can fill any place.",
} as const;

export const HANDS_LEVELS: typeof DIFFICULTIES = [
  { value: "easy", label: "Easy", hint: "A careful team wins most deals." },
  { value: "medium", label: "Medium", hint: "A careful team wins about half. Show your cards wisely." },
  { value: "hard", label: "Hard", hint: "Even a careful team loses more often than not." },
];

export const KEYS =
  "By keyboard: Enter chooses a card and then an area, Enter again confirms, the arrows move sideways, " +
  "and Escape cancels or skips.";

export const handsName = (places: number, difficulty: Difficulty | null) =>
  `Hands for ${places}${difficulty ? ` (${difficulty})` : ""}`;

/** A game's state and its summary both say this much. */
export type Standing = Pick<
  Summary,
  "day" | "status" | "result" | "difficulty" | "title" | "daily" | "tutorial" | "places" | "archive"
>;

export function puzzleName({ daily, tutorial, title, difficulty, places }: Standing): string {
  if (places) return title ?? handsName(places, difficulty);
  if (daily) return `Daily of ${longDate(daily, "medium")}`;
  if (tutorial) return "Tutorial";
  return title ?? capitalised(difficulty ?? "custom puzzle");
}

/** The game as it counts for a player who knew its deal, which its own log cannot tell. */
export function asPractice<Game extends Standing>(game: Game): Game {
  return { ...game, result: { ...game.result, clean: false } };
}

/** "with 2 rewinds and 1 hint", or nothing. */
export function helpTaken({ rewinds, hints, metered }: Summary["result"]): string {
  const helps = [
    rewinds > 0 && counted(rewinds, "rewind"),
    hints > 0 && counted(hints, "hint"),
    metered === true && "the spectators’ meter",
  ];
  const taken = helps.filter((help) => help !== false);
  return taken.length > 0 ? `with ${listed(taken)}` : "";
}

/** "on the first try", or the help that was needed. */
export function manner({ result, places }: Standing): string {
  const parts = [result.forked && !places && "from a forked board", helpTaken(result)];
  return parts.filter(Boolean).join(" ") || (result.clean ? "on the first try" : "as practice");
}

export function caption(game: Standing): string {
  const progress = {
    playing: `day ${game.day}`,
    won: `won on day ${game.day} ${manner(game)}`,
    lost: "out of time",
    closed: "ended early",
  };
  // The heading above a caption has said that it is Hands.
  const { places, title, difficulty } = game;
  const name =
    places && !title ? capitalised([difficulty, `for ${places}`].join(" ").trim()) : puzzleName(game);
  return `${name}, ${progress[game.status]}`;
}
