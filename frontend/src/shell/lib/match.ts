// What the server adds to the views of GameRules. Older rules may have fields of their own with these names.
import type { NameOf, SeatResult, View } from "../../sdk/contract";
import { listed } from "../../sdk/lib/words";

export const isMatch = (view: View) => "waiting_room" in view;

export const resultsOf = (view: View): SeatResult[] | null => (isMatch(view) && view.results) || null;

/** The room's status, or where players ended differently, this seat's own "won" or "lost". */
export function statusFor(view: View, seat: number | null): string {
  const own = resultsOf(view)?.find((result) => result.seat === seat);
  return own ? (own.won ? "won" : "lost") : view.status;
}

/** Who won, as a heading. `seat` is the reader's. */
export function verdict(results: SeatResult[], nameOf: NameOf, seat: number | null = null): string {
  const winners = results.filter(({ won }) => won).map((result) => result.seat);
  if (winners.length === 0) return results.length > 1 ? "Nobody won" : "Game over";
  if (winners.length === results.length && winners.length > 1) return "Everybody won";
  const others = winners.filter((winner) => winner !== seat).map(nameOf);
  return `${listed(others.length < winners.length ? ["You", ...others] : others)} won`;
}

const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

export const ordinal = (rank: number) =>
  `${rank}${SUFFIXES[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)] ?? "th"}`;
