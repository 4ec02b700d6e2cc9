import type { Wire } from "../../sdk/wire";
import { counted, listed } from "../../sdk/lib/words";
import { Glyph } from "../../sdk/ui/Glyph";
import "./parts.css";
import { Standings } from "./Standings";

const roundsIn = (numbers: number[]) =>
  `${numbers.length === 1 ? "round" : "rounds"} ${listed(numbers.map(String))}`;

/** What the Verify page says of a sound archive. An archive names nobody, so members go by number. */
export function ArchiveVerdict({ verdict }: { verdict: Wire["ArchiveVerdict"] }) {
  const { head, rounds, tables, sealed, purged, solved, trusted, unrecorded, rescored } = verdict;
  const standings = verdict.standings.map((each) => ({ ...each, name: `Member ${each.member}`, rounds: [] }));
  return (
    <section class="stack" aria-label="The archive">
      <div class="alert good verdict" role="status">
        <span class="verdict-seal">
          <Glyph name="check" />
        </span>
        <p>
          <b>This gathering is sound{sealed > 0 && " so far"}.</b> {counted(rounds, "round")} at{" "}
          {counted(tables, "table")}, with one deal for each round.{" "}
          {sealed > 0 && `Still sealed, and not replayed: ${counted(sealed, "table")}.`}{" "}
          {purged > 0 && `Purged by staff, and not counted: ${counted(purged, "table")}.`}{" "}
          {solved.length > 0 && `Solved again: ${listed(solved)}.`}{" "}
          {trusted.length > 0 && `Taken on trust: ${listed(trusted)}.`}
        </p>
      </div>
      {rounds > 0 && (
        <div class="panel stack ga-audited">
          <h2>Standings, from the logs</h2>
          <Standings standings={standings} />
          {unrecorded.length > 0 && (
            <p class="muted small">
              The log has no points for {roundsIn(unrecorded)}, so this server worked them out.
            </p>
          )}
          {rescored.length > 0 && (
            <p class="muted small">
              This server’s games would score {roundsIn(rescored)} otherwise. The recorded points stand.
            </p>
          )}
        </div>
      )}
      <p class="verify-head small">
        Its head is <code>{head}</code>. To replay a table, unpack the archive and choose that table’s log.
      </p>
    </section>
  );
}
