import { Avatar } from "../../sdk/ui/Avatar";
import { figure } from "../lib/words";
import type { Standing } from "../types";

/** `standings` are best first. Each bar is as long as its share of the leader's points. */
export function Standings({ standings, mine }: { standings: Standing[]; mine?: number }) {
  const most = Math.max(1, standings[0]?.points ?? 0);
  return (
    <ol class="ga-standings" aria-label="Standings">
      {standings.map(({ member, name, points, rank, rounds }, index) => (
        <li
          key={member}
          aria-current={member === mine || undefined}
          style={{ "--done": points / most, "--turn": index }}
        >
          <span class="ga-rank">{rank}</span>
          <Avatar seat={member} name={name} />
          <bdi>{name}</bdi>
          {rounds.length > 1 && Boolean(rounds.at(-1)) && (
            <span class="ga-gain">+{figure(rounds.at(-1)!)}</span>
          )}
          <b class="ga-figure">{figure(points)}</b>
        </li>
      ))}
    </ol>
  );
}
