// A seating plan as the host edits it. The server seats whoever it leaves out.

export type Groups = number[][];

/** The plan cut to fit these players and this size, with enough tables for them all. */
export function fitted(groups: Groups, players: number[], size: number): Groups {
  const kept = groups
    .map((group) => group.filter((member) => players.includes(member)).slice(0, size))
    .filter((group) => group.length > 0);
  // A table of one is not a team, so it is not kept.
  const teams = kept.some((group) => group.length > 1) ? kept : [];
  return Array.from(
    { length: Math.max(teams.length, Math.ceil(players.length / size)) },
    (_, at) => teams[at] ?? [],
  );
}

export const swapped = (groups: Groups, one: number, other: number): Groups =>
  groups.map((group) => group.map((member) => (member === one ? other : member === other ? one : member)));

export const moved = (groups: Groups, mover: number, table: number): Groups =>
  groups.map((group, at) => [
    ...group.filter((member) => member !== mover),
    ...(at === table ? [mover] : []),
  ]);
