import { useState } from "preact/hooks";
import { counted, Failure, Loading, tamed, useApi, type Wire } from "../../../sdk";
import { Lines, Round, StoryDialog } from "../dialogs/Story";
import type { Report, State, FeastProps } from "../types";
import { holders } from "../words/labels";
import { roundLines } from "../words/rounds";

type Ending = NonNullable<State["ending"]>;

/** The round that cost a star, or after a perfect feast its best moment. */
export function Review({ table, ending }: { table: FeastProps; ending: Ending }) {
  if (table.state.status === "closed") return null;
  if (ending.stars === 3) return <Highlight table={table} point={ending.turning_point} />;
  // The server works it out, so an exported replay goes without.
  return table.room === null ? null : <Hindsight table={table} room={table.room} />;
}

function Highlight({ table, point }: { table: FeastProps; point: Ending["turning_point"] }) {
  if (!point) return null;
  return (
    <section class="stack">
      <h3>
        Round {point.round} was the {point.why === "close_call" ? "closest call" : "busiest"}
      </h3>
      <p>
        <b>{tamed(point.text)}</b>
      </p>
      <Round table={table} report={table.state.history[point.round - 1]!} />
    </section>
  );
}

function Hindsight({ table, room }: { table: FeastProps; room: string }) {
  const { data, error, reload } = useApi<Wire["FestivalFeastReview"]>(`festival/rooms/${room}/review`);
  return (
    <section class="stack" aria-label="Review">
      {error && <Failure error={error} retry={reload} />}
      {!data && !error && <Loading>Trying each round another way…</Loading>}
      {data?.slip && <Slip table={table} slip={data.slip} />}
      {data && !data.slip && (
        <>
          <h3>No one round stands out</h3>
          <p>The bots tried each round another way, and did no better than you.</p>
        </>
      )}
    </section>
  );
}

function Slip({ table, slip: { round, stars, line } }: { table: FeastProps; slip: Wire["FestivalSlip"] }) {
  const [reading, setReading] = useState(false);
  const { state, nameOf, seat } = table;
  const told = (report: Report) => roundLines(state, report, holders(state, nameOf, seat));
  const played = told(state.history[round - 1]!);
  const changes = told(line[0]!).filter(({ text }) => !played.some((same) => same.text === text));
  const prize = counted(stars, "star");
  return (
    <>
      <h3>Round {round} mattered most</h3>
      <Lines table={table} lines={played} />
      <p>
        <b>Had it gone like this instead, you could have earned {prize}:</b>
      </p>
      <Lines table={table} lines={changes} />
      {line.length > 1 && (
        <button type="button" class="button small" onClick={() => setReading(true)}>
          Show how it goes on
        </button>
      )}
      {reading && (
        <StoryDialog
          table={table}
          title={`From round ${round} to ${prize}`}
          rounds={line}
          onClose={() => setReading(false)}
        />
      )}
    </>
  );
}
