import type { Action } from "../sdk/contract";

const NAMES = "Ann Bo Cy Dee Eli Fay Gus Hal Ida Jo Kit Lou Max Nia Oz Pip".split(" ");

export const nameOf = (seat: number) => NAMES[seat] ?? `Seat ${seat}`;

/** An action's fields, such as `card 7, to 2`. */
export function fieldsInWords({ type: _, ...fields }: Action): string {
  const shown = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
  return Object.entries(fields)
    .map(([name, value]) => `${name} ${shown(value)}`)
    .join(", ");
}

export function asClock(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (count: number) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}
