import type { Standing, Table } from "../types";

const STEPS = 3;

/** The podium's steps, best first. A table's players score alike, so a step holds all who tie. */
export function podiumOf(standings: Standing[]): Standing[][] {
  const scorers = standings.filter(({ points }) => points > 0);
  const ranks = [...new Set(scorers.map(({ rank }) => rank))].slice(0, STEPS);
  return ranks.map((rank) => scorers.filter((one) => one.rank === rank));
}

/** The tables that are over, best first. */
export const bestOf = (tables: Table[]) =>
  tables.filter(({ points }) => points !== null).toSorted((one, other) => other.points! - one.points!);

/** From 0 to 1. A table that played to its end has come all the way, however soon that was. */
export function shareDone({ status, progress }: Table): number {
  if (status !== "playing" && status !== "stopped") return 1;
  return progress ? progress.done / Math.max(1, progress.total) : 0;
}
