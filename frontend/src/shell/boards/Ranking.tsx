import { counted } from "../../sdk/lib/words";
import type { BoardProps } from "../../sdk/preact";
import { Avatar } from "../../sdk/ui/Avatar";
import { ordinal, verdict } from "../lib/match";
import "./match.css";

type Props = Pick<BoardProps, "state" | "seat" | "nameOf" | "playAgain">;

/** How the game ended for each player. Where all share one result, a heading says it all. */
export function Ranking({ state: { results }, seat, nameOf, playAgain }: Props) {
  const rows = results?.toSorted((one, other) => one.rank - other.rank) ?? [];
  const differ = rows.some(({ rank, points }) => rank > 1 || points !== rows[0]!.points);
  const scored = rows.some(({ points }) => points !== 0);
  const shared = !differ && rows[0]?.points;

  return (
    <section class="panel stack ranking" aria-label="Results">
      <div class="ranking-head">
        <div>
          <h2>{results ? verdict(results, nameOf, seat) : "This game was closed before its end"}</h2>
          {Boolean(shared) && <p class="muted">{counted(Number(shared), "point")}</p>}
        </div>
        {playAgain && (
          <button type="button" class="button primary" onClick={playAgain}>
            Play again
          </button>
        )}
      </div>
      {differ && (
        <ol>
          {rows.map((row) => (
            <li key={row.seat} data-won={String(row.won)}>
              <b>{ordinal(row.rank)}</b>
              <Avatar seat={row.seat} name={nameOf(row.seat)} />
              <span class="match-name">
                <bdi>{nameOf(row.seat)}</bdi>
                <small class="muted">
                  {[row.seat === seat && "you", typeof row.team === "number" && `team ${row.team + 1}`]
                    .filter(Boolean)
                    .join(" · ")}
                </small>
              </span>
              {scored && <span>{counted(row.points, "point")}</span>}
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
