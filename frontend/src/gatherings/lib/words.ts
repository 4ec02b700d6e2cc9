import { isolated } from "../../sdk/lib/names";
import { counted } from "../../sdk/lib/words";
import type { Gathering, Table } from "../types";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd" };
const OUTCOMES: Record<string, string> = { won: "Won", lost: "Lost", stopped: "Stopped" };

export const ordinal = (rank: number) => `${rank}${ENDINGS[ORDINALS.select(rank)] ?? "th"}`;

export const figure = (points: number) => points.toLocaleString("en");

/** In two halves, to be read aloud. */
export const spaced = (code: string) => `${code.slice(0, code.length / 2)} ${code.slice(code.length / 2)}`;

/** Where to type a code, as people would say it. */
export const doorOf = (link: string) => `${new URL(link).host}/join`;

export const minutes = (seconds: number) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export const company = (size: number) => (size === 1 ? "solo" : `tables of ${size}`);

export const stateOf = ({ status, progress }: Table) =>
  status === "playing" ? (progress?.label ?? "Playing") : (OUTCOMES[status] ?? "Finished");

export type Namer = (member: number) => string;

/** One who has left is still in the standings. */
export function namerOf({ members, standings }: Gathering): Namer {
  const names = new Map([...standings, ...members].map(({ member, name }) => [member, isolated(name)]));
  return (member) => names.get(member) ?? "Someone";
}

/** Someone who plays alone is their own table. */
export const tableName = ({ number, members, bots }: Table, nameOf: Namer) =>
  members.length === 1 && bots === 0 ? nameOf(members[0]!) : `Table ${number}`;

export const whoSits = ({ members, bots }: Table, nameOf: Namer) =>
  members.length === 1 && bots === 0
    ? ""
    : [...members.map(nameOf), ...(bots ? [counted(bots, "bot")] : [])].join(", ");
