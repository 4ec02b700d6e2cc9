import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Failure, Loading, useApi } from "../../sdk";
import type { AnyProps } from "../types";

interface Props<Review> {
  table: AnyProps;
  room: string;
  children(review: Review): ComponentChildren;
}

/** Fetches a finished game's post-mortem, and frames it. */
export function ReviewPanel<Review>({ table, room, children }: Props<Review>) {
  const [seq] = useState(table.seq);
  // The solver is costly, so a crowd of spectators has to ask for it.
  const [asked, setAsked] = useState(false);
  const wanted = asked || table.seat !== null;
  const { data, error, reload } = useApi<Review>(
    wanted ? `spilled/rooms/${room}/postmortem?at=${seq}` : null,
  );
  return (
    <section class="sp-review panel stack" aria-label="Post-mortem">
      <h2 id="post-mortem" tabIndex={-1}>
        Post-mortem
      </h2>
      {!data && !error && table.seat === null && (
        <div class="row">
          <button type="button" class="button" aria-disabled={wanted} onClick={() => setAsked(true)}>
            Ask the solver about this game
          </button>
        </div>
      )}
      {error && <Failure error={error} retry={reload} />}
      {wanted && !data && !error && <Loading>Counting every way to win…</Loading>}
      {data && children(data)}
    </section>
  );
}
