import { counted, listed } from "../../sdk";
import type { AreaFace, CritterFace, Faces, Move, Position } from "../types";

/** The cards of a game, with its areas in their places. */
export interface Cast {
  cards: Faces;
  areas: { kind: string }[];
}

// A deal holds the face of every kind that it names.
export const critterFace = (cards: Faces, kind: string): CritterFace => cards.critters[kind]!;
export const areaFace = (cast: Cast, index: number): AreaFace => cast.cards.areas[cast.areas[index]!.kind]!;

export const critterName = (cast: Cast, critter: { kind: string }) =>
  critterFace(cast.cards, critter.kind).name;

/** "the Beach". When a puzzle repeats an area, "the left Beach". */
export function areaName(cast: Cast, index: number): string {
  const repeated = cast.areas.filter((area) => area.kind === cast.areas[index]?.kind).length > 1;
  const side = repeated ? `${["left", "middle", "right"][index]} ` : "";
  return `the ${side}${areaFace(cast, index).name.replace(/^the /i, "")}`;
}

/** "Frog to the Beach", or as much of that as is known. */
export function choiceName(cast: Cast, critter?: { kind: string } | null, area?: number | null): string {
  const parts = [critter && critterName(cast, critter), area != null && areaName(cast, area)];
  return parts.filter(Boolean).join(" to ");
}

export function moveName(cards: Faces, morning: Position, move: Move): string {
  if (move === "wait") return "waiting";
  return choiceName({ cards, areas: morning.areas }, morning.queue[move[0]], move[1]);
}

export const statsInWords = (critter: { baskets: number; time: number }) =>
  `${counted(critter.baskets, "basket")}, ${critter.time} time`;

/** "Goose (×3) and Frog". */
export function tallied(names: string[]): string {
  const count = (name: string) => names.filter((other) => other === name).length;
  return listed([...new Set(names)].map((name) => (count(name) > 1 ? `${name} (×${count(name)})` : name)));
}

export const longDate = (date: string, dateStyle: "full" | "medium" = "full") =>
  new Date(date).toLocaleDateString("en-GB", { dateStyle, timeZone: "UTC" });

export const signed = (amount: number) => (amount < 0 ? `−${-amount}` : `+${amount}`);
export const total = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0);

export const mushroomsOn = (board: { areas: { mushrooms: number }[] }) =>
  total(board.areas.map((area) => area.mushrooms));
